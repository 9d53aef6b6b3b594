from rulespec.forfort import State
from rulespec.verify import witness


@witness("three-powers-waiting")
def three_powers_waiting(state: State) -> bool:
    """With the stand-in cards, three powers can be waiting at the same time."""
    return sum(state.waiting) >= 3
