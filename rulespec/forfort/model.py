"""The components of Forfort, and the state of a game."""

from typing import Annotated, Literal

from attrs import field, frozen

from rulespec.core.bounds import Between, Count, OnePer, PerSeat
from rulespec.core.frozen import evolve
from rulespec.core.reprs import by_name, terse
from rulespec.core.tuples import replaced
from rulespec.core.words import Word
from rulespec.forfort.cards import Card, Effect
from rulespec.forfort.geometry import Arrows, Heading, Line, Location

FEWEST_PLAYERS, MOST_PLAYERS = 2, 4
SMALLEST_DECK, LARGEST_DECK = 8, 32
MOST_ARMIES = 4
MOST_TIMES = 3
HAND_SIZE = 3
HELPING_CAMPS = 3
MOST_CARDS = LARGEST_DECK + HELPING_CAMPS + 1

Seat = Annotated[int, Between(0, MOST_PLAYERS - 1)]


@frozen
class Options:
    """The points that the rulebook leaves open. The first value of each is the default."""

    camp_waiver: Literal["own-location", "whole-fort"] = "own-location"
    hit: Literal["whole-stack", "top-card"] = "whole-stack"
    trebuchet_range: Literal["exact", "up-to"] = "exact"
    out_players: Literal["can-win", "cannot-win"] = "can-win"
    last_turn_draw: Literal["drawn", "skipped"] = "drawn"


@frozen
class DeckCard:
    """A card with the locations that the arrows on its back point to, in clockwise order."""

    card: Card
    arrows: Arrows


Deck = Annotated[tuple[DeckCard, ...], Between(SMALLEST_DECK, LARGEST_DECK)]
Lines = Annotated[tuple[Line, ...], Between(1, 3)]


@frozen
class PowersBoard:
    """How many times each power acts, and the lines that the two hitting powers reach."""

    times: Annotated[tuple[Annotated[int, Between(1, MOST_TIMES)], ...], OnePer(Effect)]
    trebuchet_lines: Lines
    ram_lines: Lines


@frozen(cache_hash=True)
class Edition:
    """What is in the box: every player's deck, arrows unturned, and the powers board."""

    name: str
    deck: Deck
    powers: PowersBoard


@frozen
class Setup:
    """All that is settled before the first move. A shuffle lists its top card first."""

    options: Options
    edition: Edition
    shuffles: Annotated[tuple[Deck, ...], PerSeat(FEWEST_PLAYERS, MOST_PLAYERS)]


@frozen
class Army:
    """An Army standing in the fort of the seat `fort`."""

    fort: Seat
    location: Location
    heading: Heading


Stack = Annotated[tuple[Card, ...], Between(0, MOST_CARDS)]
"""The cards on a location, top first."""
Fort = Annotated[tuple[Stack, ...], OnePer(Location)]
Hand = Annotated[tuple[Card, ...], Between(0, HAND_SIZE)]
Dungeon = Annotated[tuple[DeckCard, ...], Between(0, LARGEST_DECK - HAND_SIZE)]
Discards = Annotated[tuple[Card, ...], Between(0, MOST_CARDS)]
Armies = Annotated[tuple[Army, ...], Between(0, MOST_ARMIES)]
Waiting = Annotated[tuple[Count, ...], OnePer(Effect)]

NO_POWERS = (0,) * len(Effect)


@frozen
class Player:
    """One player's cards. Hand and discards are kept sorted; Armies are in order of entry."""

    hand: Hand
    dungeon: Dungeon = field(repr=terse)
    fort: Fort
    discards: Discards
    reserve: Annotated[int, Between(0, HELPING_CAMPS)]
    armies: Armies


class Phase(Word):
    """Builder camps are being placed, turns are being taken, or the game is over."""

    CAMPS, TURNS, OVER = range(3)


@frozen
class State:
    """A position. `turn` is the seat to move or, once the game is over, the last that moved."""

    options: Options
    edition: Edition = field(repr=by_name)
    players: Annotated[tuple[Player, ...], PerSeat(FEWEST_PLAYERS, MOST_PLAYERS)]
    phase: Phase
    turn: Seat
    last_turn: bool
    waiting: Waiting


def active(state: State) -> Player:
    """The player whose turn it is."""
    return state.players[state.turn]


def with_player(state: State, seat: int, player: Player) -> State:
    return evolve(state, players=replaced(state.players, seat, player))
