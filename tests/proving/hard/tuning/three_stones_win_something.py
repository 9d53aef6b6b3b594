from rulespec.defifoo import State, outcome
from rulespec.verify import assume, invariant


@invariant("three-stones-win-something")
def three_stones_win_something(state: State, seat: int) -> bool:
    """Ending with all three stone houses round one continent guarantees some continent."""
    assume(0 <= seat < len(state.players))
    result = outcome(state)
    if result is None:
        return True
    together = any(each.tallies[seat].stone == 3 for each in result.continents)
    return not together or result.scores[seat] >= 1
