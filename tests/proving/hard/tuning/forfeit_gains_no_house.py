from rulespec.defifoo import Card, Forfeit, State
from rulespec.verify import theorem


def houses(state: State, seat: int) -> int:
    return sum(
        len(stack) > 0 and stack[0].owner == seat and stack[0].card != Card.FIRE
        for stack in state.board
    )


@theorem("forfeit-gains-no-house")
def forfeit_gains_no_house(before: State, move: Forfeit, after: State) -> bool:
    """A player who forfeits shows no more houses afterwards than before."""
    return houses(after, move.seat) <= houses(before, move.seat)
