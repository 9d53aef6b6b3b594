from rulespec.defifoo import Card, State, outcome
from rulespec.verify import question


def houses(state: State, seat: int) -> int:
    return sum(len(s) > 0 and s[0].owner == seat and s[0].card != Card.FIRE for s in state.board)


@question("fifteen-houses-and-no-continent")
def fifteen_houses_and_no_continent(state: State) -> bool:
    """Can P1 finish with all fifteen houses showing and not take a single continent?"""
    result = outcome(state)
    return result is not None and houses(state, 0) == 15 and result.scores[0] == 0
