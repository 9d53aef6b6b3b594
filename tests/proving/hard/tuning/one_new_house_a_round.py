from rulespec.defifoo import Card, Move, State
from rulespec.verify import assume, theorem


def houses_shown(state: State, seat: int) -> int:
    return sum(len(s) > 0 and s[0].owner == seat and s[0].card != Card.FIRE for s in state.board)


@theorem("one-new-house-a-round")
def one_new_house_a_round(before: State, move: Move, after: State, seat: int) -> bool:
    """No move gains a player more than one visible house."""
    assume(0 <= seat < len(before.players))
    return houses_shown(after, seat) <= houses_shown(before, seat) + 1
