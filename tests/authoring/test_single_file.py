"""A newcomer's game in one file, through every command and tool."""

import json
import os
import subprocess
import sys

import pytest
from hypothesis import given, settings

from rulespec import find_game, porting, strategies
from tests.authoring.conftest import PROJECT

FILE = ("--game-file", "nim.py")
RECORD = (
    "game: nim\nplayers: 3\nheaps: 1 2 7\nlast-stone: loses\nP1 take 7 right\nP2 take 2 middle\n"
)


@pytest.fixture(autouse=True)
def files(nim, tmp_path, monkeypatch):
    nim()
    (tmp_path / "game.txt").write_text(f"{RECORD}P3 take 1 left\n")
    (tmp_path / "illegal.txt").write_text(f"{RECORD}P3 take 2 left\n")
    monkeypatch.setenv("PYTHONPATH", str(PROJECT))


@pytest.mark.parametrize(
    ("command", "status", "shown"),
    [
        ("simulate nim --players 4 --option last-stone=loses", 0, "last-stone: loses"),
        ("replay game.txt --check", 0, "Won by P1 and P2. Scores: P1 1, P2 1, P3 0"),
        ("replay game.txt --json", 0, '"legal": ["P3 take 1 left"]'),
        ("replay illegal.txt", 1, "line 7: illegal move P3 take 2 left: the heap is too small"),
        ("explain game.txt", 0, "P3 0. [nim.end]"),
        ("explain illegal.txt", 1, "The rule that decides: Enough stones [nim.enough]"),
        ("rule nim", 0, "nim.taking"),
        ("rule nim.end", 0, "Whoever takes the last stone wins."),
        ("ask who wins --game nim", 0, "[nim.end]"),
        ("prove --list --game nim", 0, "nim.stones-dwindle"),
        ("check game.txt", 0, "PASSED"),
        ("check illegal.txt", 1, "nim.enough"),
        ("edition --game nim", 2, "Nim has no editions"),
        ("replay game.txt --series", 2, "Nim has no series"),
        ("simulate nim --continents 2", 2, "--continents does not apply to Nim"),
        ("simulate nim --policy greedy", 2, "is not a policy of Nim (random)"),
        ("simulate nim --players 5", 2, "Nim is for 2 to 4 players, not 5"),
    ],
)
def test_a_command(command, status, shown, cli):
    exited, printed = cli(*command.split(), *FILE)
    assert (exited, shown in printed) == (status, True), printed


def test_a_file_may_stand_for_its_games_name(cli):
    assert cli("simulate", "nim.py") == cli("simulate", "nim", *FILE)
    assert cli("rule", "nim.py") == cli("rule", "nim", *FILE)
    assert cli("prove", "--list", "nim.py") == cli("prove", "--list", "--game", "nim.py")


def test_a_record_alone_asks_for_the_file(cli):
    status, printed = cli("replay", "game.txt")
    assert status == 2
    assert "'nim' is not a game" in printed
    assert "--game-file" in printed


@pytest.mark.slow
def test_strategies_and_json():
    game, sizes = find_game("nim.py"), set()

    @settings(max_examples=30)
    @given(strategies.states(game))
    def reads_back(state):
        sizes.add(state.players)
        game.check_state(state)
        assert porting.from_json(porting.to_json(state)) == state

    reads_back()
    assert sizes == {2, 3, 4}


def test_house_rules(cli, tmp_path):
    (tmp_path / "house.py").write_text(
        "from nim import Outcome, State\n"
        "from rulespec.house_rules import replace_rule\n"
        '@replace_rule("nim.end", "P3 wins", "P3 always wins.")\n'
        "def third_wins(state: State) -> Outcome | None:\n"
        "    return None if sum(state.heaps) else Outcome((2,), (0, 0, 1))\n"
    )
    flags = (*FILE, "--house-rules", "house.py")
    assert cli("simulate", "nim", "--players", 3, "--out", "house.txt", *flags)[0] == 0
    assert "Won by P3." in cli("replay", "house.txt", *flags)[1]
    assert "P3 always wins." in cli("explain", "house.txt", *flags)[1]


@pytest.mark.slow
def test_workers_prove_its_own_theorems_and_another_files(cli, tmp_path):
    (tmp_path / "more.py").write_text(
        "from nim import State\n"
        "from rulespec.verify import theorem\n"
        '@theorem("few-stones")\n'
        "def few_stones(state: State) -> bool:\n"
        "    return sum(state.heaps) <= 21\n"
    )
    status, printed = cli("prove", "more.py", "nim.py", "--jobs", 1, "--json")
    assert status == 0, printed
    assert {x["name"]: x["status"] for x in map(json.loads, printed.splitlines())} == {
        "nim.well-formed": "proved",
        "nim.few-stones": "proved",
        "nim.stones-dwindle": "proved",
        "nim.somebody-wins": "proved",
        "nim.fourth-seat-moves": "witnessed",
        "nim.a-clean-sweep": "witnessed",
    }


@pytest.mark.slow
def test_vectors_pass_a_right_port_and_blame_a_wrong_one(cli, nim, tmp_path):
    assert cli("vectors", "suite", "--game", "nim.py")[0] == 0
    assert list((tmp_path / "suite").rglob("*schema*"))
    nim(("move.count <= state", "move.count < state"), name="port.py")
    conform = ("conform", "--game", "nim.py", "--vectors", "suite", "--")
    serve = (sys.executable, "-m", "rulespec", "serve", "--game-file")
    status, printed = cli(*conform, *serve, "nim.py")
    assert (status, "PASSED" in printed) == (0, True), printed
    status, printed = cli(*conform, *serve, "port.py")
    assert (status, "nim.enough" in printed) == (1, True), printed


@pytest.mark.slow
def test_a_rulebook_needs_only_the_rules(tmp_path):
    (tmp_path / "conf.py").write_text(
        'extensions = ["rulespec.rulebook.sphinx"]\n'
        'rulebook_games, rulebook_report = ["nim.py"], ""\n'
    )
    rules = "".join(f".. rule:: nim.{x}\n\n" for x in ("start", "turns", "enough", "taking", "end"))
    point = ".. open-point:: nim.end\n\n   Why. Custom.\n\n   Other readings. It loses.\n\n"
    more = ".. game-options:: nim\n\n.. sample-game:: nim random\n\n.. rule-table:: nim scores\n"
    (tmp_path / "index.rst").write_text(f"Nim\n===\n\n{rules}{point}{more}")
    done = subprocess.run(
        [sys.executable, "-m", "sphinx", "-q", ".", "html"],
        env={**os.environ, "NO_COLOR": "1"},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    (warning,) = done.stderr.splitlines()
    assert "Nim declares no tables in its Book" in warning
    assert "To move: P1" in (tmp_path / "html" / "index.html").read_text(encoding="utf-8")


def test_house_rules_are_for_the_game_that_prove_is_given(nim, cli, tmp_path):
    check = '@add_check("nim", "T", "T.", refusal="no")\ndef fine(state, move): return True'
    (tmp_path / "mine.py").write_text(f"from rulespec.house_rules import add_check\n{check}")
    status, printed = cli("prove", nim(), "--list", "--json", "--house-rules", "mine.py")
    assert (status, '"house_rules": "mine ' in printed) == (0, True)
