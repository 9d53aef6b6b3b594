"""Things that happen, and beliefs that are false. `records/` keeps a game for each.

A game counts only if the board bears out what the rules say of it.
"""

from typing import Literal

from rulespec import Record
from rulespec.defifoo import (
    Card,
    Continent,
    Move,
    Options,
    Place,
    Space,
    State,
    legal_moves,
    outcome,
    series,
    to_move,
)
from rulespec.verify import assume, refuted, witness

from .vocabulary import (
    CONTINENTS,
    can_place_a_card,
    everyones_houses,
    houses,
    rank,
    seats,
    takes_continent,
    top,
    wins_game,
)


def continents_taken(state: State, seat: int) -> tuple[Continent, ...]:
    return tuple(
        continent
        for continent in state.continents
        if takes_continent(state, everyones_houses(state, continent), seat)
    )


@witness("defifoo.one-player-wins-all-seven")
def one_player_wins_all_seven(state: State) -> bool:
    """One player can win all 7 continents in a single game."""
    result = outcome(state)
    return result is not None and any(
        result.winners == (seat,)
        and result.scores[seat] == 7
        and continents_taken(state, seat) == CONTINENTS
        for seat in seats(state)
    )


@witness("defifoo.each-tie-break-decides", each=(("stone",), ("wood",), ("age",)))
def each_tie_break_decides(state: State, by: Literal["stone", "wood", "age"]) -> bool:
    """Stone, wood and age can each be what decides a continent: it goes to the player with more
    stone, to the one with more wood, and to the younger.
    """
    result = outcome(state)
    level = {"stone": 1, "wood": 2, "age": 4}[by]  # How many items of the two ranks agree.
    for scored in result.continents if result else ():
        tallies = everyones_houses(state, scored.continent)
        ranks = sorted(((rank(state, each), each.seat) for each in tallies), reverse=True)
        (first, leader), (second, _) = ranks[:2]
        if first[0] and first[:level] == second[:level] and first[level] > second[level]:
            return scored.winner == leader
    return False


@witness("defifoo.series-can-be-shared")
def series_can_be_shared(records: tuple[Record, ...]) -> bool:
    """Two players can finish a series together."""
    ends = [list(record.states())[-1] for record in records]
    have_all_seven = tuple(
        seat
        for seat in seats(ends[0])
        if len({each for end in ends for each in continents_taken(end, seat)}) == 7
    )
    winners = series(result for result in map(outcome, ends) if result).winners
    return len(winners) == 2 and winners == have_all_seven


@refuted("defifoo.a-card-can-always-be-placed")
def a_card_can_always_be_placed(state: State) -> bool:
    """A player can always place a card."""
    return all(
        any(isinstance(move, Place) for move in legal_moves(state, seat))
        or can_place_a_card(state, seat)
        for seat in to_move(state)
    )


@refuted("defifoo.always-a-single-winner")
def always_a_single_winner(state: State) -> bool:
    """There is always a single winner."""
    result = outcome(state)
    if result is None:
        return True
    scores = tuple(len(continents_taken(state, seat)) for seat in seats(state))
    assume(result.winners == tuple(seat for seat in seats(state) if wins_game(state, scores, seat)))
    return len(result.winners) == 1


@refuted("defifoo.a-stone-house-is-safe")
def a_stone_house_is_safe(before: State, move: Move, after: State, space: Space) -> bool:
    """A stone house is safe."""
    return top(before.board[space]) != Card.STONE or after.board[space] == before.board[space]


@refuted("defifoo.a-continent-takes-a-house", options=Options(empty_continent="youngest"))
def a_continent_takes_a_house(state: State) -> bool:
    """You need a house to win a continent (under empty-continent: youngest)."""
    result = outcome(state)
    for scored in result.continents if result else ():
        if scored.winner is not None and houses(state, scored.continent, scored.winner).houses == 0:
            assume(scored.continent in continents_taken(state, scored.winner))
            return False
    return True
