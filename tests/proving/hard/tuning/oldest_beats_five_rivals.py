from rulespec.defifoo import State, outcome
from rulespec.verify import question


@question("oldest-beats-five-rivals")
def oldest_beats_five_rivals(state: State) -> bool:
    """Can the oldest of six players win alone with only two continents?"""
    result = outcome(state)
    if result is None or len(state.players) != 6:
        return False
    oldest = state.youngest_first[-1]
    return result.winners == (oldest,) and result.scores[oldest] == 2
