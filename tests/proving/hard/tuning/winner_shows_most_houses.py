from rulespec.defifoo import Card, State, outcome
from rulespec.verify import assume, invariant


def houses_shown(state: State, seat: int) -> int:
    return sum(len(s) > 0 and s[0].owner == seat and s[0].card != Card.FIRE for s in state.board)


@invariant("winner-shows-most-houses")
def winner_shows_most_houses(state: State, seat: int) -> bool:
    """A sole winner shows at least as many houses as anybody else."""
    assume(0 <= seat < len(state.players))
    result = outcome(state)
    if result is None or len(result.winners) > 1:
        return True
    return houses_shown(state, result.winners[0]) >= houses_shown(state, seat)
