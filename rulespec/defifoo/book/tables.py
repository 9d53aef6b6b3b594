"""The rulebook's tables, computed by asking the rule functions."""

from rulespec.book.tables import Rows, verdict
from rulespec.defifoo.model import CARDS, Card
from rulespec.defifoo.rules.placement import against_card_on
from rulespec.defifoo.rules.setup import DECK

_TOPS = {
    "free": None,
    "straw": Card.STRAW,
    "wood": Card.WOOD,
    "stone": Card.STONE,
    "burnt": Card.FIRE,
}


def deck() -> Rows:
    table: Rows = [["Card", "In each deck"]]
    return table + [[str(card), str(DECK.count(card))] for card in CARDS]


def placement() -> Rows:
    table: Rows = [["Card", *_TOPS]]
    for card in CARDS:
        table.append([str(card), *(verdict(against_card_on(card, top)) for top in _TOPS.values())])
    return table


TABLES = {"deck": deck, "placement": placement}
