"""The mistakes in a game that its last position shows."""

from typing import Any

from rulespec.contract.game import AnyGame
from rulespec.core.bounds import expect
from rulespec.core.errors import InvalidInput
from rulespec.core.places import mistake_in


def checked_outcome(game: AnyGame, state: Any, which: str) -> Any:
    """The outcome of a position with nobody to move. `which` names the game that led to it."""
    rules, result = game.rules, game.outcome(state)
    if result is None:
        raise mistake_in(rules.outcome, f"nobody is to move in {which}, yet it has no outcome")
    # House rules may overstep the bounds, and may leave moves open after the end.
    is_standard = game.house_rules is None
    for function, value, kind, name in (
        (rules.resolve, state, game.state_type, "state"),
        (rules.outcome, result, game.outcome_type, "outcome"),
    ):
        try:
            expect(value, kind, name, bounds=is_standard)
        except InvalidInput as error:
            raise mistake_in(function, f"at the end of {which}, {error.message}") from None
    seats = range(game.player_count(state))
    if len(result.scores) != len(seats) or any(seat not in seats for seat in result.winners):
        wanted = "winners that are seats, counted from 0, and a score for each seat"
        raise mistake_in(rules.outcome, f"an outcome needs {wanted}, but {which} has {result!r}")
    if is_standard and (moves := game.legal_moves(state)):
        late = f"objections must refuse every move after the end, but allows {moves[0]} in {which}"
        raise mistake_in(rules.objections, late)
    return result
