"""A game small enough to prove in a moment: two players lay three tokens each on eight cells."""

from typing import Annotated

from rulespec.authoring import (
    PRINTED,
    Between,
    Objections,
    Outcome,
    Rules,
    SeatNumber,
    define_game,
    evolve,
    frozen,
    need,
    replaced,
    rule,
)
from rulespec.verify import invariant

TOKENS = 3
Seat = Annotated[int, SeatNumber(0, 1)]


@frozen
class Setup:
    first: Seat


@frozen
class State:
    cells: Annotated[tuple[Seat | None, ...], Between(8, 8)]
    left: Annotated[tuple[Annotated[int, Between(0, 9)], ...], Between(2, 2)]
    turn: Seat


@frozen
class Lay:
    seat: Seat
    cell: Annotated[int, Between(0, 7)]


@rule("tokens.start", PRINTED, "The start", "Each player takes three tokens.")
def deal(setup: Setup) -> State:
    return State((None,) * 8, (TOKENS, TOKENS), setup.first)


def to_move(state: State) -> tuple[int, ...]:
    return (state.turn,) if state.left[state.turn] > 0 else ()


@rule("tokens.free", PRINTED, "A free cell", "In your turn, pick one.", refusal="it cannot be laid")
def can_lay(state: State, move: Lay) -> bool:
    return move.seat in to_move(state) and state.cells[move.cell] is None


def objections(state: State, move: Lay) -> Objections:
    return need(can_lay, state, move)


def spend(state: State, seat: Seat) -> State:
    return evolve(state, left=replaced(state.left, seat, state.left[seat] - 1))


@rule("tokens.laying", PRINTED, "Laying", "Lay a token there.")
def resolve(state: State, move: Lay) -> State:
    state = spend(state, move.seat)
    return evolve(state, cells=replaced(state.cells, move.cell, move.seat), turn=1 - move.seat)


@rule("tokens.end", PRINTED, "The end", "The first cell wins.")
def outcome(state: State) -> Outcome | None:
    scores = tuple(int(state.cells[0] == seat) for seat in (0, 1))
    return None if to_move(state) else Outcome(tuple(x for x in (0, 1) if scores[x]), scores)


RULES = Rules(deal=deal, to_move=to_move, objections=objections, resolve=resolve, outcome=outcome)
GAME = define_game(name="tokens", title="Tokens", players=range(2, 3), rules=RULES)


@invariant("conserved")
def conserved(state: State, seat: Seat) -> bool:
    """A player's tokens, laid or not, are three."""
    return state.cells.count(seat) + state.left[seat] == 3
