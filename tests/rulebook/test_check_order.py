"""The order of checks that the rulebook computes from a sample holds for other moves too."""

from random import Random

import pytest

from rulespec import all_rules
from rulespec.contract.play import varied_game
from rulespec.games import all_games, find_game
from rulespec.rulebook.check_order import check_order, kind_of

NOT_ABOUT_MOVES = {"players", "table-size", "deck", "age-order", "series-continues", "editions"}


def listed(game, kind):
    return [step.rule.id.partition(".")[2] for step in check_order(game)[kind]]


@pytest.mark.parametrize("game", all_games(), ids=str)
def test_the_page_lists_every_rule_that_a_move_can_break(game):
    refusing = {rule.id.partition(".")[2] for rule in all_rules(game.name) if rule.refusal}
    assert {
        id for kind in check_order(game) for id in listed(game, kind)
    } == refusing - NOT_ABOUT_MOVES


@pytest.mark.parametrize("game", all_games(), ids=str)
def test_rules_are_cited_in_the_documented_order(game):
    random, several = Random(1), 0
    for seed in range(3):
        states = varied_game(game, seed, players=2)[2]
        moves = list(game.notation.expressible_moves(states[0]))
        for state in states:
            for move in random.sample(moves, 100):
                cited = [rule.id.partition(".")[2] for rule in game.broken_rules(state, move)]
                assert cited == [id for id in listed(game, kind_of(move)) if id in cited], str(move)
                several += len(cited) > 1
    assert several > 100


def test_a_check_is_marked_if_it_is_conditional_or_cuts_the_others_short():
    steps = check_order(find_game("forfort"))["power mason"]
    marks = {step.rule.id: (step.is_conditional, step.cuts_short) for step in steps}
    assert marks["forfort.your-turn"] == (False, True)
    assert marks["forfort.mason-from-discards"] == (False, False)
    assert marks["forfort.mason-camp"] == (True, False)
    assert marks["forfort.mason-never-army"] == (True, True)
