from rulespec.defifoo import Card, Continent, State
from rulespec.verify import question


@question("ring-of-stone")
def ring_of_stone(state: State, continent: Continent) -> bool:
    """Can all eight spaces of a continent show stone houses?"""
    ring = state.board[8 * continent : 8 * continent + 8]
    return all(len(s) > 0 and s[0].card == Card.STONE for s in ring)
