"""How the cards of Forfort are drawn. A wall's ends lie where they touch its neighbours."""

from rulespec.book.svg import at, box, label, path, seat_colour
from rulespec.core.language import _
from rulespec.core.words import seat_name
from rulespec.forfort.book import picture_symbols as symbols
from rulespec.forfort.book.names import kind_name
from rulespec.forfort.cards import ANGLES, CAMPS, PROTECTED, WALLS, Card, Symbol
from rulespec.forfort.geometry import NE, NW, SE, SW, E, Heading, Location, N, S, W, clockwise

WIDE, TALL = 84, 56
CELLS = {NW: (0, 0), N: (1, 0), NE: (2, 0), W: (0, 1), E: (2, 1), SW: (0, 2), S: (1, 2), SE: (2, 2)}

_X, _Y = WIDE / 2, TALL / 2
_TOWER = path("M-6 11V-3L-8-5V-12H-5V-9H-1.5V-12H1.5V-9H5V-12H8V-5L6-3V11Z", "ink") + path(
    "M-2 11V5A2 2 0 0 1 2 5V11Z", "paper"
)
_TENT = path("M0-11 16 10H-16Z", "yellow edge") + path("M0-1 5 10H-5Z", "ink")
_SWORDS = path("M-11-11-6-10 9 7 7 9-10-6ZM11-11 6-10-9 7-7 9 10-6Z", "grey edge") + path(
    "M3 9 9 3M-3 9-9 3M8 8 11 11M-8 8-11 11", "line"
)


def in_fort(top: Card | None, location: Location, covered: int) -> str:
    face = _face(top, location) if top else box(0, 0, WIDE, TALL, "slot")
    count = label(WIDE - 3, 11, f"+{covered}", "end bold", 10) if covered > 0 else ""
    return face + label(3, 11, location, "soft", 10) + count


def in_hand(card: Card | None) -> str:
    """A held card, left end to the left; or its back if the viewer may not know it."""
    if card is None:
        return box(0, 0, WIDE, TALL, "soft") + label(_X, 34, "?", "paper mid bold", 18)
    name = label(3, 11, kind_name(card.kind), "soft", 10) if card.kind in WALLS else ""
    return _face(card, NE if card.kind in ANGLES else N) + name


def army(owner: int, heading: Heading, location: Location) -> str:
    arrow = at(_X + 15, 23, path("M0-13 10-1H4V12H-4V-1H-10Z", "ink"), turn=90 * heading)
    return (
        box(0, 0, WIDE, TALL, f"{seat_colour(owner)} edge")
        + label(3, 11, location, "", 10)
        + at(_X - 15, 25, _SWORDS)
        + arrow
        + label(_X, 51, _("{seat}'s Army", seat=seat_name(owner)), "mid bold", 11)
    )


def dungeon(size: int, arrows: tuple[Location, ...]) -> str:
    if not size:
        return box(0, 0, WIDE, TALL, "paper faint") + label(_X, 32, _("no dungeon"), "soft mid", 11)
    shapes = [box(0, 0, WIDE, TALL, "ink"), label(_X, 29, size, "paper mid bold", 15)]
    shapes.append(label(_X, 39, _("dungeon"), "paper mid", 10))
    for location in arrows:
        across, down = (each - 1 for each in CELLS[location])
        head = path("M0-6 6 1H2.5V5H-2.5V1H-6Z", "paper")
        shapes.append(at(_X + across * (_X - 9), _Y + down * (_Y - 8), head, turn=45 * location))
    return "".join(shapes)


def _face(card: Card, location: Location) -> str:
    blank = box(0, 0, WIDE, TALL, "card faint")
    if card.kind in WALLS:
        return blank + _wall(card, location)
    icon = _TENT if card.kind in CAMPS else _SWORDS
    return blank + at(_X, 25, icon) + label(_X, 50, kind_name(card.kind), "mid", 11)


def _wall(wall: Card, location: Location) -> str:
    left, right = _towards(location, -1), _towards(location, 1)
    ends = [f"{_X + across * _X:g} {_Y + down * _Y:g}" for across, down in (left, right)]
    outline = f"M{ends[0]} {_X:g} {_Y:g} {ends[1]}"
    tower = at(_X, _Y, _TOWER) if wall.kind in PROTECTED else ""
    stones = path(outline, "battlements") + path(outline, "wall")
    tiles = _symbol(wall.left, left, wall.right, right), _symbol(wall.right, right, wall.left, left)
    return stones + tower + "".join(tiles)


def _towards(location: Location, steps: int) -> tuple[int, int]:
    (x, y), (next_x, next_y) = CELLS[location], CELLS[clockwise(location, steps)]
    return next_x - x, next_y - y


def _symbol(symbol: Symbol, end: tuple[int, int], other: Symbol, other_end: tuple[int, int]) -> str:
    if symbol == Symbol.BLANK:
        return ""
    (across, down), half = end, symbols.width(symbol) / 2
    x, y = across * (_X - half), down * (_Y - symbols.SIDE / 2)
    if down:  # On an angle, it makes way for a wide tile on the other end.
        x -= other_end[0] * max(0, symbols.width(other) + half - _X)
    return at(_X + x, _Y + y, symbols.symbol(symbol))
