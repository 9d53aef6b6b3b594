from rulespec.defifoo import Card, State
from rulespec.verify import assume, invariant


@invariant("held-fire-is-not-burning")
def held_fire_is_not_burning(state: State, seat: int) -> bool:
    """While a player's fire is in their hand or pile, no space burns in their colour."""
    assume(0 <= seat < len(state.players))
    player = state.players[seat]
    held = Card.FIRE in player.hand or Card.FIRE in player.pile
    burning = any(
        len(stack) > 0 and stack[0].card == Card.FIRE and stack[0].owner == seat
        for stack in state.board
    )
    return not (held and burning)
