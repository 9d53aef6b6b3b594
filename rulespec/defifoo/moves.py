"""The two moves of Défifoo Orange. `str(move)` is the canonical notation."""

from attrs import frozen

from rulespec.core.words import seat_name
from rulespec.defifoo.model import Card, Space


@frozen
class Place:
    """Put a card face down on a space: `P1 straw A3`."""

    seat: int
    card: Card
    space: Space

    def __str__(self) -> str:
        return f"{seat_name(self.seat)} {self.card} {self.space}"


@frozen
class Forfeit:
    """Give up a card instead of placing one: `P3 forfeit wood`."""

    seat: int
    card: Card

    def __str__(self) -> str:
        return f"{seat_name(self.seat)} forfeit {self.card}"


Move = Place | Forfeit
"""A move is a `Place` or a `Forfeit`."""


def listing_order(move: Move) -> tuple[int, ...]:
    """By card, so that each card's forfeit follows its placements."""
    return (move.card,)
