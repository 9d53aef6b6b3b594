"""Rule ids are permanent, and no rule goes untested."""

import re
from importlib import import_module
from pathlib import Path

import pytest

from rulespec import Standing, all_rules
from rulespec.core.options import option_values
from rulespec.core.rules import rule, rules_of
from rulespec.games import all_games, game_names

HERE = Path(__file__).parent


def test_no_id_is_ever_renamed_or_dropped():
    """A new rule is added to rule-ids.txt. Ports and vectors cite ids, so none may leave it."""
    pinned = (HERE / "rule-ids.txt").read_text(encoding="utf-8").split()
    assert sorted(each.id for each in all_rules()) == pinned


def test_ids_are_unique_and_well_formed():
    ids = [each.id for each in all_rules()]
    assert len(set(ids)) == len(ids)
    pattern = rf"({'|'.join(game_names())})\.[a-z]+(-[a-z]+)*"
    assert [each for each in ids if not re.fullmatch(pattern, each)] == []
    with pytest.raises(ValueError, match="declared twice"):
        rule(ids[0], Standing.RULED, "Again", "Again.")(lambda: None)


@pytest.mark.parametrize("game", all_games(), ids=game_names())
def test_titles_and_refusals_tell_rules_apart(game):
    rules = all_rules(game.name)
    for texts in ([r.title for r in rules], [r.refusal for r in rules if r.refusal]):
        assert len(set(texts)) == len(texts)
    for each in rules:
        assert each.text.endswith(".")
        assert sum(bool(other.refusal) for other in rules_of(each.function)) <= 1
    assert {each.option for each in rules} == {None, *option_values(game.options_type)}


@pytest.mark.parametrize("name", game_names())
def test_every_rule_has_an_example_test(name):
    """conftest.py fails a marked test that does not run its rules, or have their refusals cited."""
    marked = {
        rule_id
        for path in (HERE / name).glob("test_*.py")
        for test, function in vars(import_module(f"tests.games.{name}.{path.stem}")).items()
        if test.startswith("test_")
        for mark in getattr(function, "pytestmark", ())
        if mark.name == "rule"
        for rule_id in mark.args
    }
    assert marked == {each.id for each in all_rules(name) if each.function}


def test_a_mark_that_a_test_does_not_earn_fails_it(pytester):
    pytester.makeconftest((HERE / "conftest.py").read_text(encoding="utf-8"))
    pytester.makepyfile(
        """
        import pytest
        from rulespec import defifoo

        @pytest.mark.rule("defifoo.deal")
        def test_earned(): defifoo.new_game(seed=1)

        @pytest.mark.rule("defifoo.lightning")
        def test_not_run(): defifoo.new_game(seed=1)

        @pytest.mark.rule("defifoo.players")
        def test_not_cited(): defifoo.new_game(seed=1)
        """
    )
    result = pytester.runpytest_inprocess("-p", "no:hypothesispytest", "-p", "no:xdist")
    result.assert_outcomes(passed=1, failed=2)
    result.stdout.fnmatch_lines(["*never runs defifoo.lightning*", "*never has defifoo.players*"])
