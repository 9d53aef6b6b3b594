"""The rulebook's words, read straight off a position.

Claims are written in these. Nothing here calls a rule or shares a constant with one, so a wrong
rule cannot make its own theorem true.
"""

from rulespec.defifoo import Card, Continent, Space, State, Tally
from rulespec.defifoo.model import Stack

CARDS, CONTINENTS, SPACES = tuple(Card), tuple(Continent), tuple(Space)
HOUSES = (Card.STRAW, Card.WOOD, Card.STONE)
STRONGER_HOUSE = ((Card.STRAW, Card.WOOD), (Card.STRAW, Card.STONE), (Card.WOOD, Card.STONE))
COPIES = ((Card.STRAW, 7), (Card.WOOD, 5), (Card.STONE, 3), (Card.FIRE, 1), (Card.LIGHTNING, 1))
"""How many cards of each kind a player owns."""
FREE = None
"""What is on top of a space with no face-up card."""


def seats(state: State) -> tuple[int, ...]:
    return tuple(range(len(state.players)))


def is_over(state: State) -> bool:
    """All 17 rounds have been played."""
    return state.round > 17


def is_in_order(cards: tuple[Card, ...]) -> bool:
    return all(card <= following for card, following in zip(cards, cards[1:]))


def top(stack: Stack) -> Card | None:
    """The kind of card on top of a space."""
    return stack[0].card if stack else FREE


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


def may_cover(card: Card, under: Card | None) -> bool:
    """Whether a card may go on a space that has this on top."""
    if card == Card.LIGHTNING:
        return True
    if card == Card.FIRE:
        return under in (Card.STRAW, Card.WOOD)
    return under is FREE or (under, card) in STRONGER_HOUSE


def is_on_the_table(state: State, space: Space) -> bool:
    return CONTINENTS[space // 8] in state.continents


def has_a_face_down_card(state: State, space: Space) -> bool:
    return any(each.face_down and each.face_down.space == space for each in state.players)


def is_allowed_on(state: State, card: Card, space: Space) -> bool:
    """The card may cover what is face up there, or misplaced cards are allowed."""
    return state.options.misplaced_card == "wasted" or may_cover(card, top(state.board[space]))


def is_open(state: State, space: Space) -> bool:
    """The space is on the table and has no face-down card."""
    return is_on_the_table(state, space) and not has_a_face_down_card(state, space)


def may_play(state: State, seat: int, card: Card) -> bool:
    """The player is in the game, holds the card and has yet to play this round."""
    if seat not in seats(state):
        return False
    return card in state.players[seat].hand and state.players[seat].face_down is None


def can_place_a_card(state: State, seat: int) -> bool:
    """Some card in the player's hand could go on some open space."""
    held = tuple(card for card in CARDS if card in state.players[seat].hand)
    return any(
        is_open(state, space) and is_allowed_on(state, card, space)
        for card in held
        for space in SPACES
    )
