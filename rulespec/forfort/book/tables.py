"""The rulebook's tables, computed by asking the rule functions."""

from collections import Counter

from rulespec.book import svg
from rulespec.book.tables import Drawn, Rows, verdict
from rulespec.core.language import _
from rulespec.core.options import option_values
from rulespec.core.rules import REGISTRY, need
from rulespec.core.wording import worded
from rulespec.forfort.book import picture_symbols
from rulespec.forfort.book.names import (
    card_name,
    effect_name,
    heading_name,
    kind_name,
    symbol_name,
    target_name,
)
from rulespec.forfort.book.picture_cards import CELLS, TALL, WIDE, in_hand
from rulespec.forfort.cards import EFFECTS, TREBUCHETS, WALLS, Card, Effect, in_order
from rulespec.forfort.editions.stand_in import STAND_IN_EDITION, stand_in_arrows
from rulespec.forfort.geometry import DUNGEON, HEADINGS, LINES, LOCATIONS, Target, line_of
from rulespec.forfort.model import Army, Options
from rulespec.forfort.rules.armies import next_location, points_along_an_edge
from rulespec.forfort.rules.attacks import trebuchet_reaches
from rulespec.forfort.rules.building import fits_location
from rulespec.forfort.rules.setup import faces, turned

_TARGETS: tuple[Target, ...] = (*LOCATIONS, DUNGEON)
_COLUMNS: dict[Target, int] = {location: column for location, (column, _) in CELLS.items()}


def lines() -> Rows:
    table: Rows = [[_("Line"), _("West"), _("Middle"), _("East")]]
    west_to_east = sorted(_TARGETS, key=lambda each: _COLUMNS.get(each, 1))
    return table + [
        [str(n), *(target_name(at) for at in west_to_east if line_of(at) == n)] for n in LINES
    ]


def symbols() -> Rows:
    """Each symbol's drawing, with the wording of the rule that bears its name."""
    table: Rows = [[_("Symbol"), _("What it does")]]
    side = picture_symbols.SIDE
    for effect in EFFECTS:
        rule = worded(REGISTRY[f"forfort.{effect}"])
        shapes = svg.at(side / 2, side / 2, picture_symbols.effect(effect))
        table.append([Drawn(effect_name(effect), rule.id, shapes, (side, side)), rule.text])
    return table


def wall_shapes() -> Rows:
    table: Rows = [[_("Wall"), _("Fits on")]]
    for kind in WALLS:
        fits = [str(each) for each in LOCATIONS if fits_location(Card(kind), each)]
        table.append([kind_name(kind), ", ".join(fits)])
    return table


def trebuchet_reach() -> Rows:
    ranges = option_values(Options)["trebuchet-range"]
    table: Rows = [[_("Symbol"), *(f"trebuchet-range: {each}" for each in ranges)]]
    for number in LINES:
        table.append([symbol_name(TREBUCHETS[number - 1])])
        for each in ranges:
            options = Options(trebuchet_range=each)  # type: ignore[arg-type]
            reached = [at for at in _TARGETS if trebuchet_reaches(options, number, at)]
            table[-1].append(", ".join(map(target_name, sorted(reached, key=line_of))))
    return table


def army_headings() -> Rows:
    table: Rows = [[_("Enters on"), *map(heading_name, HEADINGS)]]
    for location in LOCATIONS:
        table.append([str(location)])
        for heading in HEADINGS:
            army, way = Army(0, location, heading), []
            while (step := next_location(army)) is not None:
                army = Army(0, step, heading)
                way.append(str(step))
            table[-1].append(verdict(need(points_along_an_edge, location, heading), ", ".join(way)))
    return table


def stand_in_deck() -> Rows:
    table: Rows = [[_("Stand-in card"), _("Copies"), _("In a record")]]
    counts = Counter(in_order(faces(STAND_IN_EDITION.deck)))
    return table + [
        [Drawn(card_name(card), shapes=in_hand(card), size=(WIDE, TALL)), str(copies), str(card)]
        for card, copies in counts.items()
    ]


def stand_in_backs() -> Rows:
    table: Rows = [[_("Quarter turns clockwise"), _("The stand-in's arrows point to")]]
    return table + [[str(n), ", ".join(map(str, turned(stand_in_arrows(), n)))] for n in range(4)]


def stand_in_powers() -> Rows:
    board = STAND_IN_EDITION.powers
    lines = {Effect.TREBUCHET: board.trebuchet_lines, Effect.RAM: board.ram_lines}
    table: Rows = [[_("Stand-in power"), _("Times"), _("Lines reached")]]
    return table + [
        [effect_name(effect), str(board.times[effect]), ", ".join(map(str, lines.get(effect, ())))]
        for effect in EFFECTS
    ]


TABLES = {
    "lines": lines,
    "symbols": symbols,
    "wall-shapes": wall_shapes,
    "trebuchet-reach": trebuchet_reach,
    "army-headings": army_headings,
    "stand-in-deck": stand_in_deck,
    "stand-in-backs": stand_in_backs,
    "stand-in-powers": stand_in_powers,
}
