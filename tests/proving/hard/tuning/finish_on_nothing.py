from rulespec.forfort import State, outcome
from rulespec.verify import question


@question("finish-on-nothing")
def finish_on_nothing(state: State) -> bool:
    """Can a player finish the game with no points at all?"""
    result = outcome(state)
    return result is not None and min(result.scores) == 0
