from rulespec.defifoo import Card, State
from rulespec.verify import assume, invariant


@invariant("three-stones-each")
def three_stones_each(state: State, seat: int) -> bool:
    """Nobody ever shows more than three stone houses."""
    assume(0 <= seat < len(state.players))
    stones = sum(len(s) > 0 and s[0].owner == seat and s[0].card == Card.STONE for s in state.board)
    return stones <= 3
