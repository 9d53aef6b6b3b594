from rulespec.defifoo import Card, Move, Space, State
from rulespec.verify import assume, theorem


@theorem("no-house-straight-after-fire")
def no_house_straight_after_fire(before: State, move: Move, after: State, space: Space) -> bool:
    """A burnt space has to be free for a while before it shows a house again."""
    old = before.board[space]
    assume(len(old) > 0 and old[0].card == Card.FIRE)
    new = after.board[space]
    return len(new) == 0 or new[0].card == Card.FIRE
