from rulespec.defifoo import State, outcome
from rulespec.verify import question


@question("one-colour-all-round")
def one_colour_all_round(state: State) -> bool:
    """Can a game end with one player's houses on all eight spaces of a continent?"""
    result = outcome(state)
    if result is None:
        return False
    return any(any(tally.houses == 8 for tally in each.tallies) for each in result.continents)
