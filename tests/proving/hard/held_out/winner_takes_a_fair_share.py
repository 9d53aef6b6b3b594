from rulespec.defifoo import State, outcome
from rulespec.verify import invariant


@invariant("winner-takes-a-fair-share")
def fair_share(state: State) -> bool:
    """When every continent is won, the best score is at least an equal share of the table."""
    result = outcome(state)
    if result is None or any(each.winner is None for each in result.continents):
        return True
    return max(result.scores) * len(state.players) >= len(state.continents)
