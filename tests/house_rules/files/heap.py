"""A small game from outside, whose invariant rests on a contract for its one step."""

from functools import cache
from typing import Annotated

from rulespec.authoring import (
    PRINTED,
    Between,
    Objections,
    Outcome,
    Rules,
    define_game,
    frozen,
    need,
    rule,
)
from rulespec.verify import Step, contract, invariant, lemma, theorem, witness

Seat = Annotated[int, Between(0, 1)]
Count = Annotated[int, Between(0, 9)]


@frozen
class Setup:
    pass


@frozen
class State:
    stones: Count
    turn: Seat


@frozen
class Take:
    seat: Seat
    count: Annotated[int, Between(1, 4)]


def deal(setup: Setup) -> State:
    return State(9, 0)


def to_move(state: State) -> tuple[int, ...]:
    return (state.turn,) if state.stones else ()


@rule("heap.turns", PRINTED, "Turns", "Take turns.", refusal="it is not their turn")
def is_their_turn(state: State, seat: int) -> bool:
    return seat in to_move(state)


@rule("heap.limit", PRINTED, "The limit", "Take up to two.", refusal="that is too many")
def is_few(count: int) -> bool:
    return count <= 2


def objections(state: State, move: Take) -> Objections:
    return need(is_their_turn, state, move.seat) + need(is_few, move.count)


@rule("heap.taking", PRINTED, "Taking", "The stones leave the heap.")
def left(stones: int, count: int) -> int:
    return max(0, stones - count)


def take(state: State, count: int) -> State:
    return State(left(state.stones, count), 1 - state.turn)


def resolve(state: State, move: Take) -> State:
    return take(state, move.count)


def outcome(state: State) -> Outcome | None:
    return None if state.stones else Outcome((1 - state.turn,), (state.turn, 1 - state.turn))


@rule("heap.unused", PRINTED, "Unused", "Nothing calls this.")
def unused() -> int:
    return 0


@cache
def most() -> int:
    return max(count for count in range(1, 5) if is_few(count))


def greedy(state, moves, random):
    return Take(state.turn, most())


GAME = define_game(
    name="heap",
    title="Heap",
    players=2,
    rules=Rules(
        deal=deal, to_move=to_move, objections=objections, resolve=resolve, outcome=outcome
    ),
    policies={"greedy": greedy},
)


def can_take(position: State, count: Count) -> bool:
    return count > 0 and position.stones > 0


def anything(position: State, count: Count, new: State) -> State:
    return new


@contract("heap.a-take", Step(take, can_take, anything))
def a_take(position: State, count: Count, after: State) -> bool:
    return after.turn != position.turn


@lemma("heap.a-take-takes", a_take)
def a_take_takes(position: State, count: Count, after: State) -> bool:
    return after.stones < position.stones


@invariant("heap.well-formed", using=(a_take,))
def well_formed(state: State) -> bool:
    return 0 <= state.stones <= 9 and state.turn in (0, 1)


@theorem("heap.ends", using=(a_take_takes,))
def ends(before: State, move: Take, after: State) -> bool:
    return after.stones < before.stones


@theorem("heap.two-at-most")
def two_at_most(state: State, move: Take) -> bool:
    return move.count <= 2 or not GAME.is_legal(state, move)


@witness("heap.three-left")
def three_left(state: State) -> bool:
    return state.stones == 3
