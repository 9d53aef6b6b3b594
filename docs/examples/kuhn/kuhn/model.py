"""The cards, positions and moves of Kuhn poker."""

from typing import Annotated

from rulespec.authoring import Between, PerSeat, SeatNumber, Word, frozen


class Card(Word):
    JACK, QUEEN, KING = range(3)


class Action(Word):
    PASS, BET = range(2)


Seat = Annotated[int, SeatNumber(0, 1)]
Cards = Annotated[tuple[Card, ...], PerSeat(2, 2)]
Actions = Annotated[tuple[Action, ...], Between(0, 3)]


@frozen
class Setup:
    """All of a game's chance: the card that each player is dealt."""

    cards: Cards


@frozen
class State:
    cards: Cards
    actions: Actions


@frozen
class View:
    """What one player knows. The rival's card is None until a showdown."""

    seat: Seat
    card: Card
    rivals_card: Card | None
    actions: Actions


@frozen
class Pass:
    """Put in nothing. This checks or, after a bet, folds."""

    seat: Seat


@frozen
class Bet:
    """Put in one chip. After a bet, this calls."""

    seat: Seat


Move = Pass | Bet
