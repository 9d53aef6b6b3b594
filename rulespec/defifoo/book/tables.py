"""The rulebook's tables, computed by asking the rule functions."""

from rulespec.book.tables import Rows, verdict
from rulespec.core.language import N_, _
from rulespec.defifoo.book.names import named
from rulespec.defifoo.model import CARDS, Card
from rulespec.defifoo.rules.placement import against_card_on
from rulespec.defifoo.rules.setup import DECK

_TOPS = {
    N_("free"): None,
    N_("straw"): Card.STRAW,
    N_("wood"): Card.WOOD,
    N_("stone"): Card.STONE,
    N_("burnt"): Card.FIRE,
}


def deck() -> Rows:
    table: Rows = [[_("Card"), _("In each deck")]]
    return table + [[named(card), str(DECK.count(card))] for card in CARDS]


def placement() -> Rows:
    table: Rows = [[_("Card"), *map(_, _TOPS)]]
    for card in CARDS:
        table.append(
            [named(card), *(verdict(against_card_on(card, top)) for top in _TOPS.values())]
        )
    return table


TABLES = {"deck": deck, "placement": placement}
