"""The moves of Forfort. `str(move)` is the canonical notation."""

from typing import Annotated

from attrs import frozen

from rulespec.core.bounds import SeatNumber
from rulespec.core.words import seat_name
from rulespec.forfort.cards import Card
from rulespec.forfort.geometry import Heading, Line, Location, Target

Enemy = Annotated[int, SeatNumber()]


@frozen
class Trebuchet:
    """The aim of a trebuchet symbol with this number: `trebuchet2 P2 W`."""

    number: Line
    enemy: Enemy
    target: Target

    def __str__(self) -> str:
        return f"trebuchet{self.number} {seat_name(self.enemy)} {self.target}"


@frozen
class TrebuchetPower:
    """The aim of the trebuchet's power: `trebuchet P2 SW`."""

    enemy: Enemy
    target: Target

    def __str__(self) -> str:
        return f"trebuchet {seat_name(self.enemy)} {self.target}"


@frozen
class Ram:
    """The aim of a ram: `ram P2 N`."""

    enemy: Enemy
    target: Target

    def __str__(self) -> str:
        return f"ram {seat_name(self.enemy)} {self.target}"


@frozen
class Siege:
    """The aim of a siege tower: `siege P2`."""

    enemy: Enemy

    def __str__(self) -> str:
        return f"siege {seat_name(self.enemy)}"


@frozen
class Mason:
    """What a mason fetches, and where to: `mason protected-straight E`."""

    card: Card
    location: Location

    def __str__(self) -> str:
        return f"mason {self.card} {self.location}"


@frozen
class Drawbridge:
    """Where a drawbridge puts a helping camp: `drawbridge SW`."""

    location: Location

    def __str__(self) -> str:
        return f"drawbridge {self.location}"


SymbolAim = Trebuchet | Ram | Siege | Mason | Drawbridge
PowerAim = TrebuchetPower | Ram | Siege | Mason | Drawbridge


@frozen
class Camp:
    """Place your builder camp: `P1 camp NW`."""

    seat: int
    location: Location

    def __str__(self) -> str:
        return f"{seat_name(self.seat)} camp {self.location}"


@frozen
class Build:
    """Build a wall from your hand: `P1 build angle:ram/mason NE`."""

    seat: int
    card: Card
    location: Location

    def __str__(self) -> str:
        return f"{seat_name(self.seat)} build {self.card} {self.location}"


@frozen
class Invade:
    """Send an Army into an enemy fort: `P1 invade P2 NW east`."""

    seat: int
    enemy: Enemy
    location: Location
    heading: Heading

    def __str__(self) -> str:
        where = f"{seat_name(self.enemy)} {self.location} {self.heading}"
        return f"{seat_name(self.seat)} invade {where}"


@frozen
class Repel:
    """Trade an Army from your hand for one in your fort: `P2 repel NW`."""

    seat: int
    location: Location

    def __str__(self) -> str:
        return f"{seat_name(self.seat)} repel {self.location}"


@frozen
class Use:
    """Spend a wall for one of its symbols: `P1 use angle:siege/ram ram P2 N`."""

    seat: int
    card: Card
    aim: SymbolAim

    def __str__(self) -> str:
        return f"{seat_name(self.seat)} use {self.card} {self.aim}"


@frozen
class Discard:
    """Discard a card for nothing: `P1 discard army`."""

    seat: int
    card: Card

    def __str__(self) -> str:
        return f"{seat_name(self.seat)} discard {self.card}"


@frozen
class Power:
    """Play a waiting power: `P1 power siege P2`."""

    seat: int
    aim: PowerAim

    def __str__(self) -> str:
        return f"{seat_name(self.seat)} power {self.aim}"


Action = Build | Invade | Repel | Use | Discard
Move = Camp | Action | Power
"""A move is a `Camp`, `Build`, `Invade`, `Repel`, `Use`, `Discard` or `Power`."""
