from rulespec.defifoo import Card, State
from rulespec.verify import assume, invariant


@invariant("a-stone-is-seen-by-round-sixteen")
def stone_is_seen(state: State, seat: int) -> bool:
    """From round 16 on, every player has a stone house showing or a stone set aside."""
    assume(0 <= seat < len(state.players))
    showing = any(
        len(s) > 0 and s[0].owner == seat and s[0].card == Card.STONE for s in state.board
    )
    return state.round < 16 or showing or state.players[seat].aside[Card.STONE] > 0
