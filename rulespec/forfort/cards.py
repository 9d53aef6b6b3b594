"""The cards of Forfort. `str(card)` is the canonical notation."""

from attrs import frozen

from rulespec.core.words import Word


class Kind(Word):
    """What a card is. The first four are walls, and the last two camps."""

    STRAIGHT, ANGLE, PROTECTED_STRAIGHT, PROTECTED_ANGLE = range(4)
    ARMY, BUILDER_CAMP, HELPING_CAMP = range(4, 7)


class Effect(Word):
    """One of the five effects. Each has a power of the same name."""

    TREBUCHET, SIEGE, RAM, MASON, DRAWBRIDGE = range(5)


class Symbol(Word):
    """What one end of a wall shows. `BLANK` is written `-`."""

    BLANK, TREBUCHET1, TREBUCHET2, TREBUCHET3, SIEGE, RAM, MASON, DRAWBRIDGE = range(8)

    def __str__(self) -> str:
        return "-" if self is Symbol.BLANK else super().__str__()


KINDS = tuple(Kind)
EFFECTS = tuple(Effect)
TREBUCHETS = (Symbol.TREBUCHET1, Symbol.TREBUCHET2, Symbol.TREBUCHET3)
WALLS = (Kind.STRAIGHT, Kind.ANGLE, Kind.PROTECTED_STRAIGHT, Kind.PROTECTED_ANGLE)
ANGLES = (Kind.ANGLE, Kind.PROTECTED_ANGLE)
PROTECTED = (Kind.PROTECTED_STRAIGHT, Kind.PROTECTED_ANGLE)
CAMPS = (Kind.BUILDER_CAMP, Kind.HELPING_CAMP)


@frozen(cache_hash=True)
class Card:
    """A card's face. A wall's left and right ends are as seen from the dungeon."""

    kind: Kind
    left: Symbol = Symbol.BLANK
    right: Symbol = Symbol.BLANK

    def __str__(self) -> str:
        if self.left == self.right == Symbol.BLANK:
            return str(self.kind)
        return f"{self.kind}:{self.left}/{self.right}"


ARMY = Card(Kind.ARMY)
"""An Army card, which is not a wall."""
BUILDER_CAMP = Card(Kind.BUILDER_CAMP)
"""A player's builder camp, which is not a wall."""
HELPING_CAMP = Card(Kind.HELPING_CAMP)
"""A helping camp, which is not a wall."""


_SHARED = {each: each for each in (ARMY, BUILDER_CAMP, HELPING_CAMP)}


def shared(card: Card) -> Card:
    """One object for all equal cards, since Python finds the same object without comparing it."""
    return _SHARED.setdefault(card, card)


def card_order(card: Card) -> tuple[Kind, Symbol, Symbol]:
    return card.kind, card.left, card.right


def in_order(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """The canonical form of a hand or a discard pile, whose order means nothing."""
    return tuple(sorted(cards, key=card_order))


def effect_of(symbol: Symbol) -> Effect | None:
    match symbol:
        case Symbol.BLANK:
            return None
        case Symbol.TREBUCHET1 | Symbol.TREBUCHET2 | Symbol.TREBUCHET3:
            return Effect.TREBUCHET
        case Symbol.SIEGE:
            return Effect.SIEGE
        case Symbol.RAM:
            return Effect.RAM
        case Symbol.MASON:
            return Effect.MASON
        case Symbol.DRAWBRIDGE:
            return Effect.DRAWBRIDGE
