from rulespec.defifoo import State, outcome
from rulespec.verify import question


@question("six-way-tie")
def six_way_tie(state: State) -> bool:
    """Can six players share the win with one continent each?"""
    result = outcome(state)
    return result is not None and len(result.winners) == 6 and min(result.scores) == 1
