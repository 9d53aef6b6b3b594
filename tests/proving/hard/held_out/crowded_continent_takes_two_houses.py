from rulespec.defifoo import State, outcome
from rulespec.verify import invariant


@invariant("crowded-continent-takes-two-houses")
def takes_two_houses(state: State) -> bool:
    """A continent that ends with more houses than there are players is won with two or more."""
    result = outcome(state)
    return result is None or all(
        each.winner is not None and each.tallies[each.winner].houses >= 2
        for each in result.continents
        if sum(tally.houses for tally in each.tallies) > len(state.players)
    )
