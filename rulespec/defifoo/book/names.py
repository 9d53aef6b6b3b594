"""The cards in the reader's language."""

from collections.abc import Iterable

from rulespec.book.narration import joined
from rulespec.core.language import N_, _
from rulespec.defifoo.model import Card

_NAMES = {
    Card.STRAW: N_("straw"),
    Card.WOOD: N_("wood"),
    Card.STONE: N_("stone"),
    Card.FIRE: N_("fire"),
    Card.LIGHTNING: N_("lightning"),
}


def named(card: Card) -> str:
    return _(_NAMES[card])


def all_named(cards: Iterable[Card]) -> str:
    return joined(map(named, cards))
