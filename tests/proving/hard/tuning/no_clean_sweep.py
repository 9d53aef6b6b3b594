from rulespec.defifoo import State, outcome
from rulespec.verify import invariant


@invariant("no-clean-sweep")
def no_clean_sweep(state: State) -> bool:
    """With four players or more, nobody takes all seven continents."""
    result = outcome(state)
    if result is None or len(state.players) < 4:
        return True
    return max(result.scores) < 7
