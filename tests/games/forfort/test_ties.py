"""Turn order and ties for every small case, against readings that share no code with the rules."""

from itertools import product

import pytest
from attrs import evolve

from rulespec import forfort
from tests.games.corpus import game_states
from tests.games.forfort.table import mover, seat, table
from tests.games.playing import play


@pytest.mark.parametrize("players", [2, 3, 4])
def test_turn_order_for_every_set_of_players_who_are_out(players):
    numbers = list(range(1, players + 1))
    for turn, is_out, own in product(numbers, product([False, True], repeat=players), [1, 2]):
        if is_out[turn - 1]:
            continue
        sizes = {n: own if n == turn else 0 if is_out[n - 1] else 2 for n in numbers}
        alone = sum(is_out) == players - 1
        state = table(*(seat(dungeon=sizes[n]) for n in numbers), turn=turn, last_turn=alone)
        state = play(state, f"P{turn} discard straight")
        sizes[turn] -= 1
        queue = [f"P{n}" for n in numbers[turn:] + numbers[:turn] if sizes[n]]
        assert mover(state) == ("" if alone else queue[0])
        assert state.last_turn == (alone or len(queue) == 1)


def score(state):
    totals, walled = [], []
    for player in state.players:
        walls = sum(not str(stack[0]).endswith("camp") for stack in player.fort if stack)
        totals.append(2 * walls + len(player.armies) + 2 * bool(player.dungeon) + player.reserve)
        walled.append(walls == 8)
    seats = range(len(totals))
    if any(walled):
        return [walled.index(True)], totals
    if state.options.out_players == "cannot-win" and state.last_turn:
        return [state.turn], totals
    return [each for each in seats if totals[each] == max(totals)], totals


def agree(state):
    result = forfort.outcome(state)
    assert (list(result.winners), list(result.scores)) == score(state)
    return result.winners


def test_ties_between_points_of_different_kinds():
    def ways(me):
        """Four ways to 5 points without a dungeon, then 4 and 6."""
        abroad = f"P{(me + 1) % 3 + 1} N east, P{(me + 1) % 3 + 1} S east"
        return [
            {"E": "straight"},
            {"armies": abroad},
            {"E": "straight", "W": "straight", "NE": "helping-camp", "NW": "helping-camp"},
            {"E": "straight helping-camp", "armies": abroad.split(",")[0]},
            {"E": "straight straight", "NE": "helping-camp"},
            {"E": "straight", "armies": abroad.split(",")[0]},
        ]

    winners = set()
    for first, *others in product(ways(0)[2:], ways(1), ways(2)[::2]):
        seats = seat(dungeon=1, **first), *(seat(dungeon=0, **each) for each in others)
        state = play(table(*seats, last_turn=True), "P1 discard straight")
        winners.add(agree(state))
        assert agree(evolve(state, options=forfort.Options(out_players="cannot-win"))) == (0,)
    assert {(0,), (1,), (2,), (0, 1), (0, 2), (1, 2), (0, 1, 2)} == winners


def test_played_games():
    for seed in range(12):
        agree(game_states("forfort", seed)[-1])
