from rulespec.forfort import State, outcome
from rulespec.verify import invariant


@invariant("complete-fort-scores-18")
def complete_fort_scores_18(state: State) -> bool:
    """Whoever wins by completing a fort has at least 18 points."""
    result = outcome(state)
    if result is None or not result.fort_completed:
        return True
    return all(result.scores[seat] >= 18 for seat in result.winners)
