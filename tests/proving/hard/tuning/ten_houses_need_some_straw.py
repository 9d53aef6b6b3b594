from rulespec.defifoo import Card, State
from rulespec.verify import assume, invariant


def houses(state: State, seat: int) -> int:
    return sum(len(s) > 0 and s[0].owner == seat and s[0].card != Card.FIRE for s in state.board)


@invariant("ten-houses-need-some-straw")
def ten_houses_need_some_straw(state: State, seat: int) -> bool:
    """A player who shows ten houses or more shows at least two of straw."""
    assume(0 <= seat < len(state.players))
    straw = sum(len(s) > 0 and s[0].owner == seat and s[0].card == Card.STRAW for s in state.board)
    return houses(state, seat) < 10 or straw >= 2
