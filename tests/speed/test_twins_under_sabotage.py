"""With a line of a rule changed, twins and the real claims name the same theorems in order."""

import tomllib
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType

import pytest

from rulespec.contract.play import varied_game
from rulespec.games import find_game
from rulespec.verify.search.auditing import Audit, names_in, proved
from rulespec.verify.search.twins import Twins

PROJECT = Path(__file__).parents[2]
EDITS = [
    edit
    for file in sorted((PROJECT / "tests" / "proving" / "sabotages").glob("*.toml"))
    for edits in tomllib.loads(file.read_text()).values()
    for edit in edits
    if "/rules/" in edit["file"]
]


@pytest.fixture(scope="module")
def played():
    """A move of each kind from a few games, with the position before it."""
    found = {}
    for name in ("defifoo", "forfort"):
        games = [varied_game(find_game(name), seed, players=2) for seed in range(4)]
        steps = [each for _, moves, states in games for each in zip(states, moves)]
        kinds = {(type(x), type(getattr(x, "aim", None))): (state, x) for state, x in steps}
        found[name] = [*kinds.values(), *steps[20::40]]
    return found


def sabotage(edit, monkeypatch):
    file = PROJECT / "rulespec" / edit["file"]
    module = import_module(f"rulespec.{edit['file'].removesuffix('.py').replace('/', '.')}")
    code = compile(file.read_text().replace(edit["old"], edit["new"]), file, "exec")
    for each in code.co_consts:
        function = getattr(module, each.co_name, None) if isinstance(each, CodeType) else None
        if isinstance(function, FunctionType):
            monkeypatch.setattr(function, "__code__", each)


def broken(game, steps, twins):
    audit, found = Audit(proved(game), twins=twins), []
    for before, move in steps:
        try:
            after = game.apply(before, move)
        except Exception:
            found.append(names_in(audit.move(before, move)))
        else:
            found.append(names_in([*audit.move(before, move, after), *audit.position(after)]))
    return found


@pytest.mark.parametrize(
    "edits",
    [
        pytest.param(EDITS[::5], marks=pytest.mark.slow, id="some"),
        pytest.param(EDITS, marks=pytest.mark.exhaustive, id="all"),
    ],
)
def test_a_sabotaged_rule_fails_in_the_same_way(edits, played):
    caught = 0
    for edit in edits:
        game = find_game(edit["file"].partition("/")[0])
        with pytest.MonkeyPatch.context() as monkeypatch:
            sabotage(edit, monkeypatch)
            found = broken(game, played[game.name], Twins())
            assert found == broken(game, played[game.name], None), edit["why"]
        caught += any(found)
    print(f"{caught} of {len(edits)} sabotages broke a theorem")
    assert caught > len(edits) / 5
