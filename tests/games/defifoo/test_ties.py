"""Partial ties at every level, against a scorer that shares no code with the rules."""

from collections import Counter
from itertools import combinations_with_replacement, permutations, product

import pytest
from attrs import evolve

from rulespec import defifoo
from rulespec.defifoo import Card, Continent, Revealed
from tests.games.corpus import game_states
from tests.games.defifoo.table import DECK, table


def sieve(seats, measures):
    """Keep the best seats by each measure in turn. Also says which measures dropped somebody."""
    deciders = []
    for name, measure in measures.items():
        best = [seat for seat in seats if measure(seat) == max(map(measure, seats))]
        deciders += [name] * (best != seats)
        seats = best
    return seats, tuple(deciders)


def score(state):
    """The winners, the continents' winners, and what decided each continent."""
    seats = list(range(len(state.players)))
    youth = {"age": lambda seat: -state.youngest_first.index(seat)}
    owners, reasons = [], []
    for continent in state.continents:
        tops = [stack[0] for stack in state.board[8 * continent :][:8] if stack]
        seen = [(top.owner, str(top.card)) for top in tops if str(top.card) != "fire"]

        def count(*cards, seen=seen):
            return lambda seat: sum(seen.count((seat, card)) for card in cards)

        materials = {card: count(card) for card in ("stone", "wood", "straw")}
        (owner,), deciders = sieve(seats, {"houses": count(*materials), **materials, **youth})
        owners.append(owner if seen or state.options.empty_continent == "youngest" else None)
        reasons.append(deciders)
    last_resort = youth if state.options.game_tie == "youngest" else {}
    return sieve(seats, {"continents": owners.count, **last_resort})[0], owners, reasons


def agree(state):
    winners, owners, reasons = score(state)
    result = defifoo.outcome(state)
    assert list(result.winners) == winners
    assert [each.winner for each in result.continents] == owners
    assert list(result.scores) == [owners.count(seat) for seat in range(len(state.players))]
    return reasons


def with_houses(end, continents):
    """A finished game with these houses, as (seat, card), around its first continents."""
    board = [()] * 56
    for continent, houses in enumerate(continents):
        for space, house in enumerate(houses):
            board[8 * continent + space] = (Revealed(*house),)
    built = Counter(house for houses in continents for house in houses)
    players = tuple(
        evolve(player, aside=tuple(DECK[str(card)] - built[seat, card] for card in Card))
        for seat, player in enumerate(end.players)
    )
    return evolve(end, board=tuple(board), players=players, continents=tuple(Continent)[:4])


def test_every_way_for_three_players_to_have_up_to_two_houses():
    end = table(players=3, to_the_end=True)
    houses = (Card.STRAW, Card.WOOD, Card.STONE)
    lots = [lot for size in range(3) for lot in combinations_with_replacement(houses, size)]
    ages, reasons = list(permutations(range(3))), set()
    for number, owned in enumerate(product(lots, repeat=3)):
        state = with_houses(end, [[(seat, card) for seat in range(3) for card in owned[seat]]])
        state = evolve(state, continents=(Continent.A,), youngest_first=ages[number % 6])
        reasons.add(agree(state)[0])
    levels = ("houses", "stone", "wood", "age")
    alone = {(level,) for level in levels}
    in_pairs = {(first, then) for at, first in enumerate(levels) for then in levels[at + 1 :]}
    assert reasons == alone | in_pairs


@pytest.mark.parametrize("game_tie", ["shared", "youngest"])
@pytest.mark.parametrize("empty", ["nobody", "youngest"])
def test_every_way_to_share_out_four_continents(game_tie, empty):
    end = table(
        players=3, to_the_end=True, ages=[1, 2, 0], game_tie=game_tie, empty_continent=empty
    )
    for owners in combinations_with_replacement([None, 0, 1, 2], 4):
        state = with_houses(end, [[] if seat is None else [(seat, Card.STRAW)] for seat in owners])
        defifoo.check_state(state)
        agree(state)


def test_played_games():
    for seed in range(12):
        agree(game_states("defifoo", seed)[-1])
