from rulespec.defifoo import Card, Space, State
from rulespec.verify import assume, invariant


@invariant("straw-at-the-bottom")
def straw_at_the_bottom(state: State, space: Space) -> bool:
    """A stack of three always has straw at the bottom and wood in the middle."""
    stack = state.board[space]
    assume(len(stack) == 3)
    return stack[2].card == Card.STRAW and stack[1].card == Card.WOOD
