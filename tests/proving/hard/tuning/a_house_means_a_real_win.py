from rulespec.defifoo import Card, State, outcome
from rulespec.verify import invariant


@invariant("a-house-means-a-real-win")
def a_house_means_a_real_win(state: State) -> bool:
    """If any house is left standing at the end, every winner has taken a continent."""
    result = outcome(state)
    if result is None or not any(len(s) > 0 and s[0].card != Card.FIRE for s in state.board):
        return True
    return all(result.scores[seat] >= 1 for seat in result.winners)
