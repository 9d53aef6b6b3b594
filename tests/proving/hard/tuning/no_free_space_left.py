from rulespec.defifoo import State
from rulespec.verify import question


@question("no-free-space-left")
def no_free_space_left(state: State) -> bool:
    """Can all 56 spaces be occupied at once?"""
    return all(len(stack) > 0 for stack in state.board)
