from rulespec.defifoo import Card, Move, State
from rulespec.verify import assume, theorem


def houses_on_a(state: State) -> int:
    return sum(len(s) > 0 and s[0].card != Card.FIRE for s in state.board[:8])


@theorem("full-ring-keeps-half-its-houses")
def keeps_half(before: State, move: Move, after: State) -> bool:
    """If continent A shows eight houses, it still shows at least four after the reveal."""
    assume(houses_on_a(before) == 8)
    return houses_on_a(after) >= 4
