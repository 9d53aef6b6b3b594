from rulespec.defifoo import State, outcome
from rulespec.verify import assume, invariant


@invariant("spreading-out-earns-something")
def spreading_out_earns_something(state: State, seat: int) -> bool:
    """A player who ends with a house on all seven continents takes at least one of them."""
    assume(0 <= seat < len(state.players))
    result = outcome(state)
    if result is None:
        return True
    present = sum(continent.tallies[seat].houses > 0 for continent in result.continents)
    return present < 7 or result.scores[seat] >= 1
