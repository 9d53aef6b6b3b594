from rulespec.defifoo import State
from rulespec.verify import question


@question("continent-of-full-stacks")
def continent_of_full_stacks(state: State) -> bool:
    """Can all eight spaces of continent B be stacked three cards high?"""
    return all(len(stack) == 3 for stack in state.board[8:16])
