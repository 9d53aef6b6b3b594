from rulespec.forfort import Move, State
from rulespec.verify import assume, theorem


@theorem("rival-hands-are-untouched")
def rival_hands_are_untouched(before: State, move: Move, after: State, seat: int) -> bool:
    """No move changes the hand of anyone but the player who makes it."""
    assume(0 <= seat < len(before.players) and seat != move.seat)
    return after.players[seat].hand == before.players[seat].hand
