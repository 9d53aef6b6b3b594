from rulespec.defifoo import Card, Move, State
from rulespec.verify import assume, theorem


@theorem("set-aside-for-good")
def set_aside_for_good(before: State, move: Move, after: State, seat: int, card: Card) -> bool:
    """No move lowers the number of cards of a kind that a player has set aside."""
    assume(0 <= seat < len(before.players))
    return after.players[seat].aside[card] >= before.players[seat].aside[card]
