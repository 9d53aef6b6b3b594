"""The types, constants and functions that generated claims use."""

from enum import Enum, Flag, IntEnum
from typing import Annotated, Literal

from attrs import evolve, frozen

from rulespec.core.bounds import Between, fits
from rulespec.core.tuples import replaced, without
from tests.fuzzing.toy import Draw, Drop, Lay, Move, State, apply, is_legal


class Suit(IntEnum):
    RED, GREEN, BLUE = range(3)


class Mood(Enum):
    CALM = "calm"
    CROSS = "cross"


class Side(Flag):
    LEFT = 1
    RIGHT = 2


NEITHER, BOTH = Side(0), Side.LEFT | Side.RIGHT

Bit = Annotated[int, Between(0, 1)]
Trit = Annotated[int, Between(0, 2)]
Small = Annotated[int, Between(-1, 2)]
Wide = Annotated[int, Between(-4, 6)]
Odd = Literal[1, 3]
Word = Literal["", "a"]


@frozen
class Pip:
    suit: Suit
    rank: Bit = 0


@frozen
class Joker:
    wild: bool


@frozen
class Wall:
    """Its field has the name that the prover gives to the length of a tuple."""

    length: int


Piece = Pip | Joker
PIECES = (Pip, Joker)

Row = Annotated[tuple[Trit, ...], Between(0, 3)]
Pair = Annotated[tuple[Small, ...], Between(2, 2)]
Stub = Annotated[tuple[Small, ...], Between(1, 2)]
Suits = Annotated[tuple[Suit, ...], Between(0, 3)]
Switches = Annotated[tuple[bool, ...], Between(0, 3)]
LongSwitches = Annotated[tuple[bool, ...], Between(0, 9)]
Gaps = Annotated[tuple[Bit | None, ...], Between(0, 3)]
Pips = Annotated[tuple[Pip, ...], Between(0, 2)]
Rows = Annotated[tuple[Annotated[tuple[Bit, ...], Between(0, 2)], ...], Between(0, 2)]


@frozen
class Hand:
    cards: Switches
    held: Bit | None


TABLE = (3, 1, 2)


def by_rank(pip):
    return pip.rank, -pip.suit


def is_tall(items) -> bool:
    return len(items) > 1 and items[0] != items[-1]


def halve(number, *more, by=2):
    if number == 3:
        raise ValueError
    return number // by + len(more)


def rest_of(items):
    return items[1:] if items else items
