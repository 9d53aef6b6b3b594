"""The rulebook's words, read straight off a position.

Claims are written in these. Nothing here calls a rule or shares a constant with one, so a wrong
rule cannot make its own theorem true.
"""

from rulespec.defifoo import Card, Continent, Space, State, Tally
from rulespec.defifoo.model import Stack

CARDS, CONTINENTS, SPACES = tuple(Card), tuple(Continent), tuple(Space)
HOUSES = (Card.STRAW, Card.WOOD, Card.STONE)


def seats(state: State) -> tuple[int, ...]:
    return tuple(range(len(state.players)))


def is_over(state: State) -> bool:
    """All 17 rounds have been played."""
    return state.round > 17


def top(stack: Stack) -> Card | None:
    """The kind of card on top of a space, or None if the space is free."""
    return stack[0].card if stack else None


def houses(state: State, continent: Continent, seat: int) -> Tally:
    """The houses that a player has on top of a continent's eight spaces."""
    # z3 is slow to see that two ways of counting agree: time the proofs if you reword this.
    mine = tuple(
        stack[0].card if stack and stack[0].owner == seat and stack[0].card in HOUSES else None
        for stack in state.board[8 * continent : 8 * continent + 8]
    )
    in_all = sum(house is not None for house in mine)
    return Tally(
        seat, in_all, mine.count(Card.STONE), mine.count(Card.WOOD), mine.count(Card.STRAW)
    )


def everyones_houses(state: State, continent: Continent) -> tuple[Tally, ...]:
    return tuple(houses(state, continent, seat) for seat in seats(state))


def youth(state: State, seat: int) -> int:
    """The younger the player, the higher."""
    return -state.youngest_first.index(seat)


def rank(state: State, has: Tally) -> tuple[int, ...]:
    """What decides a continent. The first item in which two players differ settles it."""
    return has.houses, has.stone, has.wood, has.straw, youth(state, has.seat)


def takes_continent(state: State, tallies: tuple[Tally, ...], seat: int) -> bool:
    """Whether a player takes a continent where the players have these houses."""
    if all(each.houses == 0 for each in tallies):
        return state.options.empty_continent == "youngest" and seat == state.youngest_first[0]
    rivals = tallies[:seat] + tallies[seat + 1 :]
    return all(rank(state, tallies[seat]) > rank(state, theirs) for theirs in rivals)


def wins_game(state: State, scores: tuple[int, ...], seat: int) -> bool:
    """Whether a player wins when the players have taken these numbers of continents."""
    if state.options.game_tie == "shared":
        return all(scores[seat] >= score for score in scores)
    return all(
        (scores[seat], youth(state, seat)) >= (scores[rival], youth(state, rival))
        for rival in seats(state)
    )
