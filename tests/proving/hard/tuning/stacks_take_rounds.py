from rulespec.defifoo import Space, State
from rulespec.verify import invariant


@invariant("stacks-take-rounds")
def stacks_take_rounds(state: State, space: Space) -> bool:
    """A stack is never taller than the number of rounds that have been finished."""
    return len(state.board[space]) <= state.round - 1
