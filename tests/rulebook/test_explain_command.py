import json
import sys

import pytest

from rulespec.cli import main
from rulespec.games import find_game
from rulespec.rulebook.examples import find_example, run_example


@pytest.fixture
def explain(tmp_path, monkeypatch, capsys):
    def run(example, *arguments):
        path = tmp_path / "game.txt"
        path.write_text(run_example(find_example(example)).text, encoding="utf-8")
        monkeypatch.setattr(sys, "argv", ["rulespec", "explain", str(path), *arguments])
        with pytest.raises(SystemExit) as exit:
            main()
        printed = capsys.readouterr()
        return exit.value.code, printed.out + printed.err

    return run


def test_a_game_is_narrated_move_by_move(explain):
    status, text = explain("defifoo-wood-breaks-a-tie")
    assert status == 0
    assert "1. P1 stone A1\n  P1 puts stone face down on A1. [defifoo.place]\n" in text
    assert text.endswith("P2 wins with 1 continent. [defifoo.most-continents]\n")


def test_step_stops_the_story(explain):
    status, text = explain("defifoo-wood-breaks-a-tie", "--step", "1")
    assert status == 0
    assert text.endswith("on A1. [defifoo.place]\nThe game is not over. To move: P2.\n")


def test_an_illegal_move_in_the_record_ends_it(explain):
    status, text = explain("defifoo-fire-on-stone")
    assert status == 1
    assert "4. P2 fire A1 (line 10) is not legal.\n  Fire cannot go on stone." in text
    assert explain("defifoo-fire-on-stone", "--move", "P2 straw A2")[0] == 1


def test_a_move_is_judged_where_asked(explain):
    status, text = explain("defifoo-fire-on-stone", "--step", "3", "--move", "p2 FIRE a2")
    assert (status, text.splitlines()[0]) == (1, "As move 4, P2 fire A2 is not legal.")
    assert (
        "The rule that decides: Fire needs a house [defifoo.fire-needs-a-house (inferred)]" in text
    )
    status, text = explain("defifoo-fire-on-stone", "--step", "3", "--move", "P2 straw A2")
    assert (status, text.splitlines()[0]) == (0, "As move 4, P2 straw A2 is legal.")
    assert "P2's straw becomes the house on A2." in text


def test_json_has_one_object_for_each_step(explain):
    status, text = explain("defifoo-fire-on-stone", "--json")
    steps = [json.loads(line) for line in text.splitlines()]
    assert status == 1
    assert [(each["step"], each["line"]) for each in steps] == [
        (0, None),
        (1, 7),
        (2, 8),
        (3, 9),
        (3, 10),
    ]
    assert steps[1]["events"] == [
        {
            "text": "P1 puts stone face down on A1.",
            "rules": [{"id": "defifoo.place", "standing": "printed"}],
        }
    ]
    last = steps[-1]
    assert list(last) == [
        "step",
        "line",
        "move",
        "legal",
        "rule",
        "reasons",
        "passed",
        "events",
        "notice",
    ]
    assert (last["move"], last["legal"], last["rule"]) == (
        "P2 fire A1",
        False,
        "defifoo.stone-does-not-burn",
    )


@pytest.mark.parametrize("arguments", [(), ("--json",), ("--move", "P2 discard angle")])
def test_the_stand_in_is_named(explain, arguments):
    status, text = explain("forfort-army-enters", *arguments)
    assert status == 0
    assert find_game("forfort").notice(find_game("forfort").new_setup(2)) in text


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("--step", "4"), "--step must be 0 to 3"),
        (("--step", "-1"), "--step must be 0 to 3"),
        (("--move", "P1 fly"), "--move: 'fly' is not"),
        (("--move", ""), "--move: "),
        (("--edition", "missing.toml"), "missing.toml"),
    ],
)
def test_a_wrong_call_is_named(explain, arguments, complaint):
    status, text = explain("forfort-army-enters", *arguments)
    assert status == 2
    assert complaint in text
