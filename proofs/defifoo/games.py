"""Things that happen, and beliefs that are false. `records/` keeps a game for each."""

from typing import Literal

from rulespec import Record
from rulespec.defifoo import (
    Card,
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
from rulespec.defifoo.model import top_card
from rulespec.verify import refuted, witness


@witness("defifoo.one-player-wins-all-seven")
def one_player_wins_all_seven(state: State) -> bool:
    """One player can win all 7 continents in a single game."""
    result = outcome(state)
    return result is not None and 7 in result.scores


@witness("defifoo.each-tie-break-decides", each=(("stone",), ("wood",), ("age",)))
def each_tie_break_decides(state: State, by: Literal["stone", "wood", "age"]) -> bool:
    """Stone, wood and age can each be what decides a continent."""
    result = outcome(state)
    agreeing = {"stone": 1, "wood": 2, "age": 3}[by]
    for continent in result.continents if result else ():
        ranks = ((each.houses, each.stone, each.wood, each.seat) for each in continent.tallies)
        first, second = sorted(ranks, reverse=True)[:2]
        if (
            first[0]
            and first[:agreeing] == second[:agreeing]
            and first[agreeing] != second[agreeing]
        ):
            return continent.winner is not None
    return False


@witness("defifoo.series-can-be-shared")
def series_can_be_shared(records: tuple[Record, ...]) -> bool:
    """Two players can finish a series together."""
    results = [outcome(list(record.states())[-1]) for record in records]
    return len(series(result for result in results if result).winners) == 2


@refuted("defifoo.a-card-can-always-be-placed")
def a_card_can_always_be_placed(state: State) -> bool:
    """A player can always place a card."""
    return all(
        any(isinstance(move, Place) for move in legal_moves(state, seat)) for seat in to_move(state)
    )


@refuted("defifoo.always-a-single-winner")
def always_a_single_winner(state: State) -> bool:
    """There is always a single winner."""
    result = outcome(state)
    return result is None or len(result.winners) == 1


@refuted("defifoo.a-stone-house-is-safe")
def a_stone_house_is_safe(before: State, move: Move, after: State, space: Space) -> bool:
    """A stone house is safe."""
    return top_card(before.board[space]) != Card.STONE or after.board[space] == before.board[space]


@refuted("defifoo.a-continent-takes-a-house", options=Options(empty_continent="youngest"))
def a_continent_takes_a_house(state: State) -> bool:
    """You need a house to win a continent (under empty-continent: youngest)."""
    result = outcome(state)
    return result is None or all(
        each.tallies[each.winner].houses > 0
        for each in result.continents
        if each.winner is not None
    )
