"""The prover's report: the only source of a theorem's status."""

from attrs import frozen
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment


@frozen
class Result:
    name: str
    status: str
    claim: str
    rules: tuple[str, ...]


def load(app: Sphinx) -> None:
    pass


def results(env: BuildEnvironment) -> list[Result]:
    return []
