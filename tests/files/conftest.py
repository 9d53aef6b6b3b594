import json
from pathlib import Path

import pytest
from attrs import frozen

from rulespec.cli import run


@frozen
class Result:
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command line in this process, in an empty directory."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        status = run([str(each) for each in arguments])
        return Result(status, *capsys.readouterr())

    return call


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parent / "samples"


@pytest.fixture(scope="session")
def editions():
    return Path(__file__).parents[1] / "editions"


@pytest.fixture(scope="session")
def defifoo_text(samples):
    """Two players on one continent. The first move is on line 8."""
    return (samples / "defifoo-3.txt").read_text()


@pytest.fixture(scope="session")
def forfort_text(samples):
    return (samples / "forfort-six-turns.txt").read_text()
