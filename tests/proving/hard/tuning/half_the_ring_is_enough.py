from rulespec.defifoo import State, outcome
from rulespec.verify import assume, invariant


@invariant("half-the-ring-is-enough")
def half_the_ring_is_enough(state: State, seat: int) -> bool:
    """Whoever ends with four houses round a continent wins it."""
    assume(0 <= seat < len(state.players))
    result = outcome(state)
    if result is None:
        return True
    return all(each.winner == seat for each in result.continents if each.tallies[seat].houses >= 4)
