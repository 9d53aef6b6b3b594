from rulespec.defifoo import Card, Continent, Move, State
from rulespec.verify import theorem


@theorem("no-continent-wiped-in-one-round")
def no_continent_wiped_in_one_round(
    before: State, move: Move, after: State, continent: Continent
) -> bool:
    """A continent with four houses or more never loses them all in one reveal."""
    first = 8 * continent
    old = sum(len(s) > 0 and s[0].card != Card.FIRE for s in before.board[first : first + 8])
    new = sum(len(s) > 0 and s[0].card != Card.FIRE for s in after.board[first : first + 8])
    return old < 4 or new > 0
