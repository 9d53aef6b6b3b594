from rulespec.forfort import State, outcome
from rulespec.verify import question


@question("four-way-tie-on-ten-points")
def four_way_tie_on_ten_points(state: State) -> bool:
    """Can four players share the win with ten points or more each?"""
    result = outcome(state)
    return result is not None and len(result.winners) == 4 and min(result.scores) >= 10
