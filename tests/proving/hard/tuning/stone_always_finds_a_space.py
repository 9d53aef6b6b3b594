from rulespec.defifoo import Card, Place, Space, State, is_legal
from rulespec.verify import assume, invariant


@invariant("stone-always-finds-a-space")
def stone_always_finds_a_space(state: State, seat: int) -> bool:
    """With two continents or more, a player who holds stone and has yet to play can place it."""
    assume(0 <= seat < len(state.players) and len(state.continents) >= 2)
    player = state.players[seat]
    assume(player.face_down is None and Card.STONE in player.hand)
    return any(is_legal(state, Place(seat, Card.STONE, space)) for space in Space)
