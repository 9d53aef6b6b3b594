from rulespec.defifoo import Card, State
from rulespec.verify import assume, invariant


@invariant("no-fire-before-round-three")
def no_fire_before_round_three(state: State) -> bool:
    """Nothing is burning until two rounds have been played."""
    assume(state.round <= 2)
    return not any(len(s) > 0 and s[0].card == Card.FIRE for s in state.board)
