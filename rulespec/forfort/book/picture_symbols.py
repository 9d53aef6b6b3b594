"""Our own drawings of the five symbols. Each fits a square of `SIDE` around the origin."""

from rulespec.book.svg import at, box, label, named, path
from rulespec.forfort.book.names import effect_name, symbol_name
from rulespec.forfort.cards import TREBUCHETS, Effect, Symbol, effect_of

SIDE = 24
_NUMBER = 9
"""The extra width that a trebuchet's number takes."""


def _disc(x: float, y: float, radius: float, style: str = "ink") -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" class="{style}"/>'


_ICONS = {
    Effect.TREBUCHET: path("M-5 9 0-2 5 9M-8 9H8M-7-6 6 1.5", "line thick")
    + path("M4 1H9V6H4Z", "brown edge")
    + _disc(-6, -7.5, 2.8, "red edge"),
    Effect.SIEGE: path("M-6 7-4-10H-1.5V-8H1V-10H3.5L5.5 7Z", "brown edge")
    + path("M-4.5-3H4M-5 2H5", "line")
    + path("M4-4 9.5-8", "line thick")
    + _disc(-4, 8, 2.4)
    + _disc(3.5, 8, 2.4),
    Effect.RAM: path("M-8 7-5-7H3L6 7M-3-7V-2M1-7V-2", "line")
    + path("M-10-2.5H5V2.5H-10Z", "brown edge")
    + path("M4-4H7.5L10.5 0 7.5 4H4Z", "ink")
    + _disc(-7, 7.5, 2.4)
    + _disc(5, 7.5, 2.4),
    Effect.MASON: path("M-9 3H9V10H-9ZM-9 6.5H9M0 3V6.5M-4.5 6.5V10M4.5 6.5V10", "red edge")
    + path("M-9 1-3-8 2-2Z", "grey edge")
    + path("M-1-4.5 2-7.5", "line")
    + path("M2.5-7.5H8.5", "line thick"),
    Effect.DRAWBRIDGE: path("M-10 8V-10H-7.5V-8H-5.5V-10H-3.5V-8H-1.5V-10H1V8Z", "grey edge")
    + path("M-7.5 8V1A3 3 0 0 1-1.5 1V8Z", "ink")
    + path("M0 6 9 0 10.5 2.5 1.5 8.5Z", "brown edge")
    + path("M1-6.5 9 0", "line"),
}


def width(symbol: Symbol) -> int:
    return SIDE + _NUMBER * (symbol in TREBUCHETS)


def effect(of: Effect) -> str:
    return named(effect_name(of), _tile(SIDE), _ICONS[of])


def symbol(shown: Symbol) -> str:
    """As on a wall's end, where a trebuchet has its number. A blank end has no drawing."""
    if (of := effect_of(shown)) is None:
        return ""
    if shown not in TREBUCHETS:
        return effect(of)
    number = label(SIDE / 2 - 1, 5, TREBUCHETS.index(shown) + 1, "mid bold", 14)
    return named(symbol_name(shown), _tile(width(shown)), at(-_NUMBER / 2, 0, _ICONS[of]), number)


def _tile(wide: int) -> str:
    return box(-wide / 2, -SIDE / 2, wide, SIDE, "paper edge")
