from rulespec.defifoo import Card, State
from rulespec.verify import assume, invariant


def houses(state: State, seat: int) -> int:
    return sum(len(s) > 0 and s[0].owner == seat and s[0].card != Card.FIRE for s in state.board)


@invariant("lead-of-twelve-houses-at-most")
def lead_of_twelve_houses_at_most(state: State) -> bool:
    """P1 never shows over twelve houses more than P2 while P2 has nothing set aside."""
    assume(sum(state.players[1].aside) == 0)
    return houses(state, 0) - houses(state, 1) <= 12
