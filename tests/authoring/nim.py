"""Nim for two to four, in one file, with chance, an option and a move that holds a number."""

from __future__ import annotations

from typing import Annotated, Literal

from rulespec.authoring import (
    PRINTED,
    Between,
    Objections,
    Outcome,
    Rules,
    SeatNumber,
    TableSize,
    Word,
    define_game,
    evolve,
    frozen,
    need,
    replaced,
    rule,
)
from rulespec.verify import invariant, question, theorem, witness


class Heap(Word):
    LEFT, MIDDLE, RIGHT = range(3)


Seat = Annotated[int, SeatNumber(0, 3)]
Players = Annotated[int, TableSize(2, 4)]


@frozen
class Options:
    last_stone: Literal["wins", "loses"] = "wins"


@frozen
class Setup:
    options: Options
    players: Players
    heaps: Annotated[tuple[Annotated[int, Between(1, 7)], ...], Between(3, 3)]


@frozen
class State:
    options: Options
    players: Players
    heaps: Annotated[tuple[Annotated[int, Between(0, 7)], ...], Between(3, 3)]
    turn: Seat


@frozen
class Take:
    seat: Seat
    count: Annotated[int, Between(1, 7)]
    heap: Heap


@rule("nim.start", PRINTED, "The start", "Lay out three heaps of stones. P1 goes first.")
def deal(setup: Setup) -> State:
    return State(setup.options, setup.players, setup.heaps, turn=0)


def to_move(state: State) -> tuple[int, ...]:
    return (state.turn,) if sum(state.heaps) > 0 else ()


@rule("nim.turns", PRINTED, "Turns", "Play goes round the table.", refusal="it is not their turn")
def is_their_turn(state: State, move: Take) -> bool:
    return move.seat in to_move(state)


@rule(
    "nim.enough",
    PRINTED,
    "Enough stones",
    "A player cannot take more stones than the heap holds.",
    refusal="the heap is too small",
)
def is_there(state: State, move: Take) -> bool:
    return move.count <= state.heaps[move.heap]


def objections(state: State, move: Take) -> Objections:
    return need(is_their_turn, state, move) + need(is_there, state, move)


@rule("nim.taking", PRINTED, "Taking", "The player removes the stones from one heap.")
def resolve(state: State, move: Take) -> State:
    heaps = replaced(state.heaps, move.heap, state.heaps[move.heap] - move.count)
    return evolve(state, heaps=heaps, turn=(state.turn + 1) % state.players)


@rule("nim.end", PRINTED, "The end", "Whoever takes the last stone wins.", option="last-stone")
def outcome(state: State) -> Outcome | None:
    if to_move(state):
        return None
    last, seats = (state.turn - 1) % state.players, range(state.players)
    scores = tuple(int((seat == last) == (state.options.last_stone == "wins")) for seat in seats)
    return Outcome(tuple(seat for seat in seats if scores[seat]), scores)


def is_possible(state: State) -> bool:
    """The turn is that of a seat at the table."""
    return state.turn < state.players


GAME = define_game(
    name="nim",
    title="Nim",
    players=range(2, 5),
    options=Options,
    rules=Rules(
        deal=deal,
        to_move=to_move,
        objections=objections,
        resolve=resolve,
        outcome=outcome,
        invariant=is_possible,
    ),
)


@theorem("stones-dwindle")
def stones_dwindle(before: State, move: Take, after: State) -> bool:
    """Every move leaves fewer stones, so every game ends."""
    return sum(after.heaps) < sum(before.heaps)


@invariant("somebody-wins")
def somebody_wins(state: State) -> bool:
    """A finished game has a winner, and a score for each player."""
    result = GAME.outcome(state)
    return result is None or (
        result.winners != () and len(result.scores) == GAME.player_count(state)
    )


@question("fourth-seat-moves")
def fourth_seat_moves(before: State, move: Take, after: State) -> bool:
    """Can P4 ever take the last stone?"""
    return move.seat == 3 and sum(after.heaps) == 0


@witness("a-clean-sweep")
def a_clean_sweep(before: State, move: Take, after: State) -> bool:
    """A whole heap of seven can go at once."""
    return move.count == 7
