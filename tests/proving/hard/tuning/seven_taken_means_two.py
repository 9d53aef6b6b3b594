from rulespec.defifoo import State, outcome
from rulespec.verify import invariant


@invariant("seven-taken-means-two")
def seven_taken_means_two(state: State) -> bool:
    """If all seven continents are taken, every winner has at least two of them."""
    result = outcome(state)
    if result is None or sum(result.scores) < 7:
        return True
    return all(result.scores[seat] >= 2 for seat in result.winners)
