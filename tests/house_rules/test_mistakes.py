"""A mistake in a file of house rules is reported at its line."""

import re
from inspect import signature
from pathlib import Path

import pytest

from rulespec import InvalidInput, Standing, all_rules, find_rule
from rulespec.house_rules import load_house_rules, replace_rule, with_house_rules

STONE = '@replace_rule("defifoo.stone-does-not-burn", "T", "T.")\n'
CHECK = '@add_check("defifoo", "T", "T.", refusal="no")\n'
YES = "def yes(top):\n    return True\n"
ANY = "def yes(state, move):\n    return True\n"
AT_THE_TABLE = next(rule.id for rule in all_rules("defifoo") if rule.function is None)


@pytest.mark.parametrize(
    ("text", "line", "told"),
    [
        (STONE.replace("burn", "brun") + YES, 2, "did you mean 'defifoo.stone-does-not-burn'"),
        (f'@replace_rule("{AT_THE_TABLE}", "T", "T.")\n{YES}', 2, "no function to replace"),
        (STONE.replace("defifoo", "mine") + YES, 2, "given by --game-file"),
        (STONE + ANY, 2, "takes (state, move), but must take (top)"),
        (STONE + YES.replace("):", ") -> int:"), 2, "must return bool"),
        (CHECK + YES, 2, "must take (state, move)"),
        (CHECK + ANY.replace("move", "move: int"), 2, "is not a move of Défifoo"),
        (CHECK.replace("defifoo", "defifo") + ANY, 2, "did you mean 'defifoo'"),
        (CHECK.replace('"no"', '""') + ANY, 2, "refusal must be some text"),
        (STONE + YES + STONE + YES.replace("yes", "aye"), 5, "replaced twice, first on line 2"),
        (CHECK + ANY + CHECK + ANY, 5, "two house rules are named defifoo.house.yes"),
        (STONE + YES + CHECK.replace("defifoo", "forfort") + ANY, 5, "Forfort, not of Défifoo"),
        (STONE[1:] + YES, 2, "it needs an @"),
        ("@replace_rule\n" + YES, 2, "TypeError"),
        ('replace_rule("defifoo.draw", "T", "T.", refusal="no")', 2, "is not a check"),
        ("", None, "declares no house rule"),
        (STONE + YES + "raise SystemExit(0)", 5, "the file exits Python"),
        (STONE + YES + "1 / 0", 5, "ZeroDivisionError"),
        (STONE + "def yes(top)", 3, "SyntaxError"),
        (STONE + YES.replace("True", "standard_function('x')(top)"), 2, "above the function"),
        (
            "import rulespec\nold = rulespec.find_rule('defifoo.stone-does-not-burn').function\n"
            + STONE
            + YES.replace("True", "old(top)"),
            4,
            "which is now itself",
        ),
    ],
)
def test_a_mistake_is_placed(text, line, told, written):
    with pytest.raises(InvalidInput) as error:
        load_house_rules(written(text))
    assert (error.value.file, error.value.line) == ("mine.py", line)
    assert told in error.value.message


def test_two_rules_that_share_a_function_cannot_both_be_replaced(written):
    ids, rule = ("first-come", "try-another-space"), "def {}(state, space):\n    return True\n"
    text = "".join(f'@replace_rule("defifoo.{x}", "T", "T.")\n' + rule.format(x[:2]) for x in ids)
    with pytest.raises(InvalidInput, match=r"first-come and defifoo\.try-another-space"):
        load_house_rules(written(text))


def test_a_rule_that_is_out_of_reach_is_not_dropped_in_silence(heap):
    @replace_rule("heap.unused", "T", "T.")
    def other():
        return 1

    with pytest.raises(InvalidInput, match="would do nothing"):
        with_house_rules("heap", other)

    class Helper:
        def asks(self, state, move):
            return heap.GAME.is_legal(state, move)

    @replace_rule("heap.limit", "T", "T.")
    def by_a_class(count):
        return Helper() is not None

    with pytest.raises(InvalidInput, match=r"inside a class, and Helper\.asks"):
        with_house_rules("heap", by_a_class)


def test_the_stand_in_edition_is_out_of_reach():
    @replace_rule("forfort.stand-in-arrows", "T", "T.")
    def none():
        return ()

    with pytest.raises(InvalidInput, match=r"since STAND_IN_EDITION \(.*stand_in.py: line"):
        with_house_rules("forfort", none)


def test_only_a_house_rule_has_that_standing():
    from rulespec.authoring import rule

    with pytest.raises(InvalidInput, match="standing"):
        rule("mine.own", Standing.HOUSE, "T", "T.")(lambda: None)


def test_printing_is_placed_and_kept_off_the_results(cli, written):
    file = written('print("hello")\n' + STONE + YES)
    status, out, err = cli("simulate", "defifoo", "--house-rules", file)
    assert (status, err) == (0, "mine.py: line 2 prints: hello\n")
    assert out.startswith("# Simulated")


def test_a_rule_that_raises_in_play_is_placed(cli, written):
    file = written(CHECK + ANY.replace("True", "move.nothing"))
    status, _, err = cli("simulate", "defifoo", "--house-rules", file)
    assert status == 2
    assert "mine.py: line 4: AttributeError" in err


def test_a_standard_rule_that_cannot_cope_is_named(cli, written):
    held = find_rule("defifoo.card-from-hand").function
    anything = f"def anything({', '.join(signature(held).parameters)}):\n    return True\n"
    file = written(f'@replace_rule("defifoo.card-from-hand", "T", "T.")\n{anything}')
    status, _, err = cli("simulate", "defifoo", "--house-rules", file)
    assert status == 2
    assert re.search(
        r"mine.py: line 2: under these house rules defifoo\.\S+ fails.*ValueError", err
    )


def test_a_view_of_another_type_is_refused(cli, written):
    file = written(
        '@replace_rule("defifoo.secret", "T", "T.")\ndef bare(state, seat): return state'
    )
    status, _, err = cli("simulate", "defifoo", "--house-rules", file)
    assert status == 2
    assert "mine.py: line 2: bare must return a View, not a State" in err


def test_a_game_that_never_ends_is_given_up(cli, heap, written, monkeypatch):
    monkeypatch.setattr("rulespec.contract.play.LONGEST_GAME", 50)
    file = written('@replace_rule("heap.taking", "T", "T.")\ndef back(stones, count):\n  return 9')
    status, _, err = cli("simulate", "heap", "--house-rules", file)
    assert status == 2
    assert "mine.py: line 2: under these house rules a game is not over after 50 moves" in err


def test_house_rules_are_for_one_game_and_in_one_file(cli, written):
    file = written(STONE + YES)
    for command in (["simulate", "forfort"], ["prove", "forfort.well-formed"], ["rule", "forfort"]):
        status, _, err = cli(*command, "--house-rules", file)
        assert status == 2
        assert "mine.py: line 2: these house rules are for Défifoo Orange, not for Forfort" in err
    assert "takes one file" in cli("rule", "--house-rules", file, "--house-rules", file)[2]
    Path(file).unlink()
    assert cli("rule", "--house-rules", file)[0] == 2
