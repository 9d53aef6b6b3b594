"""The kit serves a game from outside the package, which need declare nothing for it."""

import json
import os
import re
import sys
from pathlib import Path
from random import Random

import pytest
from attrs import evolve
from jsonschema import Draft202012Validator

from rulespec import InvalidInput, find_game
from rulespec.authoring import Gap
from rulespec.contract.play import varied_game
from rulespec.porting import from_json, schema, to_json
from rulespec.porting.coverage.page import explained
from rulespec.porting.coverage.table import SEVERAL
from rulespec.porting.vectors.building import build_suite, coverage_of
from rulespec.porting.vectors.writing import write_suite
from tests.forgetting import games_forgotten
from tests.porting.node_runner import compare_on_changed_answers
from tests.porting.test_typescript import declaring, messages

ROOT = Path(__file__).parents[2]
FILES = {
    "tictactoe": ROOT / "docs/examples/tictactoe/tictactoe.py",
    "kuhn": ROOT / "docs/examples/kuhn/kuhn/__init__.py",
    "menagerie": ROOT / "tests/porting/games/menagerie.py",
}
SERVE = [sys.executable, "-m", "rulespec", "serve", "--game-file"]


@pytest.fixture
def load(monkeypatch):
    """Loads a game, which other tests then do not see."""
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, [ROOT, FILES["kuhn"].parents[1]])))
    monkeypatch.syspath_prepend(FILES["kuhn"].parents[1])
    with games_forgotten():
        yield lambda name: find_game(FILES[name])
    for module in [each for each in sys.modules if each.partition(".")[0] in (*FILES, "__init__")]:
        del sys.modules[module]


@pytest.mark.parametrize("name", FILES)
def test_every_value_round_trips_and_fits_its_schema(load, name):
    game, validators = load(name), {}
    for seed in range(8):
        setup, moves, states = varied_game(game, seed)
        last = states[-1]
        for value in (setup, moves[0], states[0], last, game.view(last, 0), game.outcome(last)):
            text = to_json(value, game=name)
            assert from_json(text) == value
            assert to_json(from_json(text), game=name) == text
            *_, kind = document = json.loads(text)
            validator = validators.setdefault(kind, Draft202012Validator(schema(name, kind)))
            validator.validate(document)
            assert not validator.is_valid(document | {kind: {"other": 1}})


def a_state(game):
    state = game.start(game.new_setup(3, open=True))
    for move in ("P1 house south-side sea-lion [fish]", "P2 tend 2 fed+washed"):
        state = game.apply(state, game.read_move(move))
    return state


def test_each_kind_of_field_keeps_its_json(load):
    lion = {"sea-lion": {"eats": "fish"}}
    assert json.loads(to_json(a_state(load("menagerie"))))["state"] == {
        "players": 3,
        "open": True,
        "turns": 2,
        "pens": {"north-side": None, "south-side": lion},
        "history": [
            {"house": {"seat": 0, "pen": "south-side", "animal": lion}},
            {"tend": {"seat": 1, "animal": {"int": 2}, "care": "fed+washed"}},
        ],
        "sign": 'Zoé\'s "zoo"',
        "mood": True,
        "tally": {"tuple": ["hay"]},
    }


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"pens": {"north-side": None}}, "state.pens lacks the key 'south-side'"),
        ({"history": [{}]}, "state.history[0] must have one key: house or tend"),
        ({"history": [{"tnd": {}}]}, "history[0] has the unknown key 'tnd'; did you mean 'tend'?"),
        ({"tally": {"tuple": ["oats"]}}, 'state.tally.tuple[0] must be hay or fish, not "oats"'),
        ({"tally": None}, "state.tally must be an object, not null"),
        ({"mood": 1}, 'state.mood must be "calm", 0 or true, not 1'),
        ({"mood": False}, "not false"),
    ],
)
def test_a_fault_in_any_kind_of_field_is_named(load, change, message):
    document = json.loads(to_json(a_state(load("menagerie"))))
    document["state"] |= change
    with pytest.raises(InvalidInput, match=re.escape(message)):
        from_json(json.dumps(document))


def test_a_class_that_two_games_use_needs_its_game_named(load):
    game, _ = load("tictactoe"), load("kuhn")
    with pytest.raises(InvalidInput, match=r"several games use the class Outcome: pass game='"):
        to_json(game.outcome(varied_game(game, 0)[2][-1]))


def test_a_log_is_checked(load, cli):
    game = load("tictactoe")
    setup, moves, states = varied_game(game, 0)
    lines = [to_json(setup), *map(to_json, moves), to_json(states[-1])]
    Path("good").write_text("\n".join(lines))
    Path("bad").write_text("\n".join([*lines[:-1], to_json(states[-2])]))
    assert cli("check", "--game-file", FILES["tictactoe"], "good")[0] == 0
    status, out = cli("check", "--game-file", FILES["tictactoe"], "bad")
    assert (status, f"state.board[{moves[-1].cell}]: expected" in out) == (1, True)


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_its_vectors_fit_their_schema_and_the_reference_passes(load, cli, name):
    load(name)
    assert cli("vectors", "out", "--game", FILES[name])[0] == 0
    validator = Draft202012Validator(
        json.loads(Path(f"out/{name}/schemas/vector.json").read_text())
    )
    files = {path.stem: path.read_text().splitlines() for path in Path("out", name).glob("*.jsonl")}
    assert set(files) == {"start", "apply", "legal", "view", "outcome", "play", "perft", "follow"}
    for lines in files.values():
        validator.validate(json.loads(lines[-1]))
    refusals = {
        id for line in files["apply"] for id in json.loads(line)["expect"].get("refused", ())
    }
    assert f"{name}.turns" in refusals
    flags = "--json", "--timeout", 60, "--game", FILES[name], "--vectors", "out"
    status, report = cli("conform", *flags, "--random-games", 5, "--", *SERVE, FILES[name])
    assert (status, report["counts"]["passed"]) == (0, sum(map(len, files.values())))
    assert report["random"]["games"] == 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new", "blamed"),
    [
        pytest.param(
            *("tictactoe", ", (2, 4, 6))", ")", "tictactoe.line"),
            marks=pytest.mark.xfail(reason="not first", strict=False),
        ),
        ("tictactoe", "return state.board[cell] is None", "return True", "tictactoe.empty-cell"),
        ("menagerie", "move.animal), mood=0", "Egg()), mood=0", "menagerie.moving"),
    ],
)
def test_a_wrong_port_fails_and_a_rule_is_blamed(load, cli, name, old, new, blamed):
    load(name)
    source = FILES[name].read_text(encoding="utf-8")
    assert source.count(old) == 1
    Path("wrong.py").write_text(source.replace(old, new), encoding="utf-8")
    status, out = cli("conform", "--timeout", 60, "--game", FILES[name], "--", *SERVE, "wrong.py")
    assert (status, out.startswith(f"1. {blamed}:")) == (1, True)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("menagerie", marks=pytest.mark.slow),
        pytest.param("tictactoe", marks=pytest.mark.exhaustive),
        pytest.param("kuhn", marks=pytest.mark.exhaustive),
    ],
)
def test_its_types_and_the_node_runner_serve_it(load, name, node, tsc, damage, tmp_path):
    vectors = build_suite([load(name)])[::20]
    write_suite(vectors, out := tmp_path / "out")
    values = [(kind, json.dumps(value)) for kind, value in messages(vectors)]
    (file := tmp_path / "real.mts").write_text(declaring(out / name / "types.js", values))
    assert tsc(file) == ""
    compare_on_changed_answers(node, vectors, out, damage, Random(0), structured=True)


@pytest.mark.slow
def test_its_own_contexts_are_filled_and_its_reasons_are_checked(load, cli, tmp_path):
    def declaring(gap):
        holds = "lambda at: at.state.board.count(None) == 1"
        context = f'Context("last-cell", "with <one> cell left", {holds})'
        porting = f"    porting=Porting(contexts=({context},), gaps=(Gap({gap}),)),\n    players=2,"
        source = FILES["tictactoe"].read_text().replace("    players=2,", porting)
        source = source.replace("    Label,", "    Label, Context, Gap, Porting,")
        (tmp_path / "tictactoe.py").write_text(source)
        return "vectors", "out", "--coverage", "--game", "tictactoe.py"

    assert cli(*declaring('"start:*", "last-cell", "The grid starts empty."'))[0] == 0
    page = Path("out/tictactoe/coverage.html").read_text()
    assert "with &lt;one&gt; cell left" in page
    assert "The grid starts empty." in page
    table = coverage_of(game := find_game("tictactoe"))
    last = {str(row): count for (row, name), count in table.counts.items() if name == "last-cell"}
    assert min(last["tictactoe.empty-cell: refuses"], last["tictactoe.marking: runs"]) >= SEVERAL
    lie = evolve(game.porting, gaps=(Gap("marking:*", "last-*", "It is too late."),))
    with pytest.raises(InvalidInput, match=r"'tictactoe.marking: runs' in last-.*It is too late"):
        explained(evolve(table, game=evolve(game, porting=lie)))
