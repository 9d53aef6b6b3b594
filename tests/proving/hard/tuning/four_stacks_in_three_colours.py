from rulespec.defifoo import State
from rulespec.verify import question


@question("four-stacks-in-three-colours")
def four_stacks_in_three_colours(state: State) -> bool:
    """Can four stacks at once each hold cards of three different players?"""
    mixed = sum(
        len(s) == 3
        and s[0].owner != s[1].owner
        and s[1].owner != s[2].owner
        and s[0].owner != s[2].owner
        for s in state.board
    )
    return mixed >= 4
