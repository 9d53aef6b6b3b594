"""The functions that users call: each checks its input, then hands over to the rules."""

from collections.abc import Iterable, Sequence

from rulespec.core.boundary import as_tuple, expect_move, expect_seat, expect_state
from rulespec.core.errors import IllegalMove, InvalidInput
from rulespec.core.rules import Rule, cite, refuse_input
from rulespec.core.shapes import expect
from rulespec.defifoo.listing import moves_of
from rulespec.defifoo.model import State
from rulespec.defifoo.moves import Move
from rulespec.defifoo.rules.legality import is_running, objections, yet_to_act
from rulespec.defifoo.rules.rounds import resolve
from rulespec.defifoo.rules.scoring import Outcome, score_game
from rulespec.defifoo.rules.secrets import View, seen_by
from rulespec.defifoo.rules.series import Series, add_game, against_next_game, new_series


def to_move(state: State) -> tuple[int, ...]:
    """The seats that may act, counting from 0. Empty once the game is over."""
    expect_state(state, State)
    return yet_to_act(state)


def legal_moves(state: State, seat: int | None = None) -> Sequence[Move]:
    """One seat's legal moves, or everyone's, in a fixed order."""
    if seat is None:
        return [move for each in to_move(state) for move in moves_of(state, each)]
    expect_state(state, State)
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
    """The state after a move and, if it ends the round, the reveal and the draw."""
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


def series(outcomes: Iterable[Outcome]) -> Series:
    """How a series stands after finished games with these outcomes, in order."""
    standing = None
    for number, result in enumerate(as_tuple(outcomes, "outcomes"), start=1):
        if result is None:
            raise InvalidInput(f"game {number} of the series is not finished")
        expect(result, Outcome, f"outcome {number}")
        standing = standing or new_series(len(result.scores))
        refuse_input(against_next_game(standing, result))
        standing = add_game(standing, result)
    if standing is None:
        raise InvalidInput("a series needs at least one game")
    return standing
