from rulespec.defifoo import Move, State
from rulespec.verify import theorem


@theorem("reveal-clears-four-at-most")
def reveal_clears_four_at_most(before: State, move: Move, after: State) -> bool:
    """The number of cards on the board never falls by more than four at once."""
    old = sum(len(stack) for stack in before.board)
    new = sum(len(stack) for stack in after.board)
    return old - new <= 4
