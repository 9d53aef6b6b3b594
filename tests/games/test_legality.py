"""A move is listed exactly when `apply` accepts it, over every move the notation can spell."""

from copy import deepcopy

import pytest

from rulespec import IllegalMove, find_rule
from rulespec.games import find_game
from tests.games.corpus import CASES, every_move, positions, small_position


def check_every_move(game, state):
    untouched = deepcopy(state)
    accepted, refusals = set(), {}
    for move in every_move(state):
        try:
            game.apply(state, move)
        except IllegalMove as refusal:
            refusals[refusal.broken] = refusal
        else:
            accepted.add(move)
    assert state == untouched

    listed = list(game.legal_moves(state))
    assert set(listed) == accepted
    assert len({str(move) for move in listed}) == len(listed)
    assert [game.read_move(str(move)) for move in listed] == listed
    assert tuple(sorted({move.seat for move in listed})) == game.to_move(state)
    for seat in range(len(state.players)):
        assert list(game.legal_moves(state, seat)) == [m for m in listed if m.seat == seat]

    assert refusals
    for broken, refusal in refusals.items():
        assert broken == game.broken_rules(state, refusal.move)
        assert len(set(broken)) == len(broken)
        first = find_rule(refusal.rule)
        assert (first, first.game) == (broken[0], game.name)
        assert str(refusal) == f"{refusal.move}: {first.refusal} [{first.id}]"


@pytest.mark.parametrize(("name", "situation"), CASES)
def test_listed_exactly_when_accepted(name, situation):
    check_every_move(find_game(name), small_position(name, situation))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "situation"), CASES)
def test_listed_exactly_when_accepted_in_more_positions(name, situation):
    for state in positions(name, situation, 4):
        check_every_move(find_game(name), state)
