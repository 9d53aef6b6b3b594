from rulespec.defifoo import Move, Space, State
from rulespec.verify import theorem


@theorem("stack-grows-or-is-cleared")
def stack_grows_or_is_cleared(before: State, move: Move, after: State, space: Space) -> bool:
    """A move leaves a stack alone, adds one card on top of it, or clears it completely."""
    old, new = before.board[space], after.board[space]
    return new == old or new[1:] == old or len(new) == 0
