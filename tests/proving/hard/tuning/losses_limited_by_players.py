from rulespec.defifoo import Card, Move, State
from rulespec.verify import assume, theorem


def houses(state: State, seat: int) -> int:
    return sum(
        len(stack) > 0 and stack[0].owner == seat and stack[0].card != Card.FIRE
        for stack in state.board
    )


@theorem("losses-limited-by-players")
def losses_limited_by_players(before: State, move: Move, after: State, seat: int) -> bool:
    """Nobody loses more houses at once than there are players."""
    assume(0 <= seat < len(before.players))
    return houses(before, seat) - houses(after, seat) <= len(before.players)
