from rulespec.forfort import State, outcome
from rulespec.verify import invariant


@invariant("finisher-leads-on-points")
def finisher_leads_on_points(state: State) -> bool:
    """Whoever completes a fort would also have had the best score."""
    result = outcome(state)
    if result is None or not result.fort_completed:
        return True
    return all(result.scores[seat] == max(result.scores) for seat in result.winners)
