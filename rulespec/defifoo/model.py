"""The components of Défifoo Orange, and the state of a game."""

from typing import Annotated, Literal

from attrs import frozen

from rulespec.core.bounds import Between, Count, OnePer, PerSeat
from rulespec.core.words import Label, Word

FEWEST_PLAYERS, MOST_PLAYERS = 2, 6
SPACES_PER_CONTINENT = 8
HAND_SIZE = 5
DECK_SIZE = 17

Seat = Annotated[int, Between(0, MOST_PLAYERS - 1)]


class Card(Word):
    """A kind of card. The first three are houses."""

    STRAW, WOOD, STONE, FIRE, LIGHTNING = range(5)


class Continent(Label):
    """A continent, `A` to `G`."""

    A, B, C, D, E, F, G = range(7)


class Space(Label):
    """One of the eight spaces of a continent, `A1` to `G8`."""

    A1, A2, A3, A4, A5, A6, A7, A8 = range(0, 8)
    B1, B2, B3, B4, B5, B6, B7, B8 = range(8, 16)
    C1, C2, C3, C4, C5, C6, C7, C8 = range(16, 24)
    D1, D2, D3, D4, D5, D6, D7, D8 = range(24, 32)
    E1, E2, E3, E4, E5, E6, E7, E8 = range(32, 40)
    F1, F2, F3, F4, F5, F6, F7, F8 = range(40, 48)
    G1, G2, G3, G4, G5, G6, G7, G8 = range(48, 56)


CARDS = tuple(Card)
CONTINENTS = tuple(Continent)
SPACES = tuple(Space)


@frozen
class Options:
    """The points that the rulebook leaves open. The first value of each is the default."""

    misplaced_card: Literal["refused", "wasted"] = "refused"
    forfeit: Literal["any-time", "only-when-stuck"] = "any-time"
    empty_continent: Literal["nobody", "youngest"] = "nobody"
    game_tie: Literal["shared", "youngest"] = "shared"


Table = Annotated[tuple[Continent, ...], Between(1, len(CONTINENTS))]
AgeOrder = Annotated[tuple[Seat, ...], Between(FEWEST_PLAYERS, MOST_PLAYERS)]
Shuffle = Annotated[tuple[Card, ...], Between(DECK_SIZE, DECK_SIZE)]


@frozen
class Setup:
    """All that is settled before the first move. A shuffle lists its top card first."""

    options: Options
    continents: Table
    youngest_first: AgeOrder
    shuffles: Annotated[tuple[Shuffle, ...], PerSeat(FEWEST_PLAYERS, MOST_PLAYERS)]


@frozen
class Revealed:
    """A card lying face up on a space."""

    owner: Seat
    card: Card


@frozen
class FaceDown:
    """The card a player has played this round. A forfeited one has no space."""

    card: Card
    space: Space | None


Stack = Annotated[tuple[Revealed, ...], Between(0, 3)]
"""The cards on a space, top first."""
Board = Annotated[tuple[Stack, ...], OnePer(Space)]
Hand = Annotated[tuple[Card, ...], Between(0, HAND_SIZE)]
Pile = Annotated[tuple[Card, ...], Between(0, DECK_SIZE - HAND_SIZE)]
CardCounts = Annotated[tuple[Count, ...], OnePer(Card)]


@frozen
class Player:
    """One player's cards that are not face up on the board. The hand is kept sorted."""

    hand: Hand
    pile: Pile
    face_down: FaceDown | None
    aside: CardCounts


@frozen
class State:
    """A position. `round` counts from 1, and is 18 once the game is over."""

    options: Options
    continents: Table
    youngest_first: AgeOrder
    round: Annotated[int, Between(1, DECK_SIZE + 1)]
    players: Annotated[tuple[Player, ...], PerSeat(FEWEST_PLAYERS, MOST_PLAYERS)]
    board: Board


def continent_of(space: Space) -> Continent:
    return CONTINENTS[space // SPACES_PER_CONTINENT]


def stacks_around(board: Board, continent: Continent) -> tuple[Stack, ...]:
    first = continent * SPACES_PER_CONTINENT
    return board[first : first + SPACES_PER_CONTINENT]


def top_card(stack: Stack) -> Card | None:
    return stack[0].card if stack else None
