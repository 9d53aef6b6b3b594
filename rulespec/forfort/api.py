"""The functions that users call: each checks its input, then hands over to the rules."""

from collections.abc import Sequence

from rulespec.core.boundary import expect_move, expect_seat, expect_state
from rulespec.core.errors import IllegalMove
from rulespec.core.rules import Rule, cite
from rulespec.forfort.listing import moves_of
from rulespec.forfort.model import State
from rulespec.forfort.moves import Move
from rulespec.forfort.rules.legality import is_running, objections
from rulespec.forfort.rules.scoring import Outcome, score_game
from rulespec.forfort.rules.secrets import View, seen_by
from rulespec.forfort.rules.turns import resolve


def to_move(state: State) -> tuple[int, ...]:
    """The one seat that may act, counting from 0. Empty once the game is over."""
    expect_state(state, State)
    return (state.turn,) if is_running(state) else ()


def legal_moves(state: State, seat: int | None = None) -> Sequence[Move]:
    """One seat's legal moves, or those of the seat to move, in a fixed order."""
    expect_state(state, State)
    if seat is None:
        return moves_of(state, state.turn)
    expect_seat(seat, len(state.players))
    return moves_of(state, seat)


def is_legal(state: State, move: Move) -> bool:
    """Whether `apply` would accept the move."""
    expect_state(state, State)
    expect_move(move, Move)
    return not objections(state, move)


def broken_rules(state: State, move: Move) -> tuple[Rule, ...]:
    """The rules that the move breaks, in the order they are cited. Empty if it is legal."""
    return () if is_legal(state, move) else cite(objections(state, move))


def apply(state: State, move: Move) -> State:
    """The state after a move and, if it ends the turn, the draw and the next player's march."""
    if not is_legal(state, move):
        raise IllegalMove(move, broken_rules(state, move))
    return resolve(state, move)


def view(state: State, seat: int) -> View:
    """All that this seat may know, and no more."""
    expect_state(state, State)
    expect_seat(seat, len(state.players))
    return seen_by(state, seat)


def outcome(state: State) -> Outcome | None:
    """The winners and the itemised scores, or None until the game is over."""
    expect_state(state, State)
    return None if is_running(state) else score_game(state)
