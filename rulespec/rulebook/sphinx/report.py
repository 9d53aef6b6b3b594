"""The prover's report: the only source of a theorem's status."""

import inspect
from collections.abc import Iterator
from pathlib import Path

import cattrs
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from rulespec.core.errors import InvalidInput, RulespecError
from rulespec.files import parse_json, read_text
from rulespec.games import all_rules
from rulespec.rulebook.sphinx.domain import fault, rulebook
from rulespec.verify import Result, catalogue


def results(env: BuildEnvironment) -> dict[str, Result]:
    """By name, in the catalogue's order. Empty in a build that leaves the theorems out."""
    found: dict[str, Result] = rulebook(env).data.get("report", {})
    return found


def load(app: Sphinx) -> None:
    data = rulebook(app.env).data
    data["report"] = {}
    if not app.config.rulebook_report:
        return
    path = (app.confdir / app.config.rulebook_report).resolve()
    try:
        data["report"] = _checked(Path(path), app.config.rulebook_games)
    except RulespecError as error:
        fault(
            f"the prover's report {path} cannot be used: {error}. Make a new one with "
            "`rulespec prove --report`, or leave the theorems out with `-D rulebook_report=`"
        )
        app.statuscode = 1


def _checked(path: Path, games: list[str]) -> dict[str, Result]:
    if not path.is_file():
        raise InvalidInput("it is missing")
    reported: dict[str, Result] = {}
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if line.strip():
            result = _result(line, number)
            if reported.setdefault(result.name, result) is not result:
                raise InvalidInput(f"it reports {result.name} twice")
    for game in games:
        for complaint in _staleness(path, reported, game):
            raise InvalidInput(complaint)
    return {each.name: reported[each.name] for game in games for each in catalogue(game)}


def _result(line: str, number: int) -> Result:
    try:
        return cattrs.structure(parse_json(line), Result)
    except (cattrs.BaseValidationError, InvalidInput, TypeError):
        raise InvalidInput(f"line {number} is not the result of a theorem") from None


def _staleness(path: Path, reported: dict[str, Result], game: str) -> Iterator[str]:
    theorems = {each.name: each for each in catalogue(game)}
    rules = {rule.id: rule for rule in all_rules(game)}
    for name in theorems:
        if name not in reported:
            yield f"it lacks the theorem {name}"
    for result in reported.values():
        if result.game != game:
            continue
        if result.name not in theorems:
            yield f"it is stale, as {result.name} is not in the catalogue"
        elif result.claim != theorems[result.name].text:
            yield f"it is stale, as the claim of {result.name} has changed"
        for name in sorted(set(result.assumes) - set(theorems)):
            yield f"it is stale, as {result.name} assumes {name}, which is not in the catalogue"
        for id in sorted(set(result.rules) - set(rules)):
            yield f"it is stale, as {result.name} rests on {id}, which is no rule"
    functions = [rule.function for rule in rules.values()]
    functions += [each.claim for each in theorems.values()]
    for source in sorted({inspect.getfile(each) for each in functions if each}):
        if Path(source).stat().st_mtime > path.stat().st_mtime:
            yield f"it is stale, as {source} has changed since it was written"
