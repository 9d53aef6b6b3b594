"""The order of citing in docs/reference/notation.md is the order that the rules follow."""

import re
from pathlib import Path
from random import Random

import pytest

from rulespec import all_rules
from rulespec.contract.play import varied_game
from rulespec.games import all_games

PAGE = (Path(__file__).parents[2] / "docs/reference/notation.md").read_text(encoding="utf-8")
NOT_ABOUT_MOVES = {"players", "table-size", "deck", "age-order", "series-continues", "editions"}


def rows(game):
    section = PAGE.partition("## Which rule is cited")[2].partition(f"### {game.title}\n")[2]
    table = re.findall(r"(?m)^\| (.+) \| (`.+) \|$", section.partition("\n#")[0])
    return {label: re.findall("`(.+?)`", ids) for label, ids in table}


def documented(table, move):
    _, verb, *rest = str(move).split()
    if "an action" not in table:
        labels = ["`forfeit`" if verb == "forfeit" else "a placement"]
    elif verb == "camp":
        labels = ["`camp`"]
    elif verb == "power":
        aims = [f"`power {rest[0]}`", f"`{rest[0]}`"]
        labels = ["`power`", next(aim for aim in aims if aim in table)]
    else:
        labels = ["an action", f"`{verb}`", f"`{rest[1].rstrip('123')}`" if verb == "use" else ""]
    return [id for label in ["any move", *labels] for id in table.get(label, [])]


@pytest.mark.parametrize("game", all_games(), ids=str)
def test_the_page_lists_every_rule_that_a_move_can_break(game):
    refusing = {rule.id.partition(".")[2] for rule in all_rules(game.name) if rule.refusal}
    assert {id for ids in rows(game).values() for id in ids} == refusing - NOT_ABOUT_MOVES


@pytest.mark.parametrize("game", all_games(), ids=str)
def test_rules_are_cited_in_the_documented_order(game):
    table, random, several = rows(game), Random(1), 0
    for seed in range(3):
        states = varied_game(game, seed, players=2)[2]
        moves = list(game.notation.expressible_moves(states[0]))
        for state in states:
            for move in random.sample(moves, 100):
                cited = [rule.id.partition(".")[2] for rule in game.broken_rules(state, move)]
                assert cited == [id for id in documented(table, move) if id in cited], str(move)
                several += len(cited) > 1
    assert several > 100
