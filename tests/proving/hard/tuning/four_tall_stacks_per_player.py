from rulespec.defifoo import State
from rulespec.verify import invariant


@invariant("four-tall-stacks-per-player")
def four_tall_stacks_per_player(state: State) -> bool:
    """There are never more than four stacks of three for each player at the table."""
    return sum(len(stack) == 3 for stack in state.board) <= 4 * len(state.players)
