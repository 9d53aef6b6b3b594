from rulespec.defifoo import Card, Continent, Move, State
from rulespec.verify import assume, theorem


def houses(state: State, continent: Continent, seat: int) -> int:
    ring = state.board[8 * continent : 8 * continent + 8]
    return sum(len(s) > 0 and s[0].owner == seat and s[0].card != Card.FIRE for s in ring)


@theorem("lead-of-four-survives-a-duel-round")
def lead_survives(before: State, move: Move, after: State, continent: Continent) -> bool:
    """With two players, P1 is still ahead on a continent after any move made four houses up."""
    assume(len(before.players) == 2)
    assume(houses(before, continent, 0) >= houses(before, continent, 1) + 4)
    return houses(after, continent, 0) > houses(after, continent, 1)
