from rulespec.forfort import State, outcome
from rulespec.verify import question


@question("fort-finished-on-last-turn")
def fort_finished_on_last_turn(state: State) -> bool:
    """Can a fort be completed in the last turn, when everyone else is out?"""
    result = outcome(state)
    return result is not None and result.fort_completed and state.last_turn
