"""Pictures as SVG, as wide as a phone, in a light and a dark palette.

Colour only ever repeats what a word or a shape already says. Each text is given its width, so
the layout holds whichever font the reader has.
"""

import re
from collections.abc import Iterable
from functools import reduce
from html import escape
from textwrap import wrap
from typing import Any
from unicodedata import east_asian_width

from attrs import Factory, define, frozen

from rulespec.core.language import _
from rulespec.core.words import seat_name

WIDTH = 360
MARGIN = 4

_PALETTE = {
    "paper": ("#fbf8f1", "#1d1f23"),
    "slot": ("#f0eadc", "#282b31"),
    "card": ("#ffffff", "#383c44"),
    "ink": ("#26231e", "#f1eee8"),
    "soft": ("#655e50", "#b4b1aa"),
    "rim": ("#cfc6b2", "#50555f"),
    "accent": ("#b8400a", "#ffa057"),
    "yellow": ("#f2cd5c", "#a8841c"),
    "brown": ("#c99560", "#8a5a2c"),
    "grey": ("#bcc0c6", "#737a85"),
    "red": ("#f4845f", "#c2431b"),
    "p1": ("#cfe3fa", "#23486f"),
    "p2": ("#fbd9c6", "#6b3820"),
    "p3": ("#cdebd5", "#215339"),
    "p4": ("#e8d8f6", "#523772"),
    "p5": ("#f6edb4", "#574d14"),
    "p6": ("#f9d3e3", "#6d2c48"),
}
_CLASSES = {
    "text": "fill:var(--ink)",
    **{f".{name}": f"fill:var(--{name})" for name in _PALETTE},
    ".bold": "font-weight:700",
    ".accent.bold": "text-decoration:underline",
    ".mid": "text-anchor:middle",
    ".end": "text-anchor:end",
    ".edge": "stroke:var(--ink);stroke-linejoin:round",
    ".faint": "stroke:var(--rim)",
    ".line": "fill:none;stroke:var(--ink);stroke-linecap:round",
    ".thick": "stroke-width:2",
    ".wall": "fill:none;stroke:var(--grey);stroke-width:14",
    ".battlements": "fill:none;stroke:var(--grey);stroke-width:21;stroke-dasharray:6 5",
    ".changed": "fill:none;stroke:var(--accent);stroke-width:3",
    ".aimed": "fill:none;stroke:var(--accent);stroke-width:3;stroke-dasharray:5 3",
}
# Roughly Helvetica's widths, in ems. Other letters take `_USUAL_WIDTH`.
_LETTER_WIDTHS = {
    letter: width
    for letters, width in (
        ("'ijl", 0.22),
        (" !,./:;I·ft", 0.28),
        ("()-r", 0.33),
        ("Jcksvxyz", 0.5),
        ("ABEFKPSTVXYZ", 0.66),
        ("CDGHNOQRUw", 0.73),
        ("Mm", 0.83),
        ("%@W…", 0.95),
    )
    for letter in letters
}
_USUAL_WIDTH, _BOLDER = 0.56, 1.08
_NOTE_SIZE, _NOTE_LEFT = 11.5, 8
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def palette(selector: str, dark: bool) -> str:
    colours = ";".join(f"--{name}:{pair[dark]}" for name, pair in _PALETTE.items())
    return f"{selector}{{{colours}}}"


def stylesheet() -> str:
    """The style of every picture, following the reader's choice of light or dark."""
    return "".join(
        [
            ".rs-picture{font:12px Helvetica,Arial,'Liberation Sans',sans-serif}",
            palette(".rs-picture", dark=False),
            f"@media(prefers-color-scheme:dark){{{palette('.rs-picture', dark=True)}}}",
            *(f".rs-picture {selector}{{{style}}}" for selector, style in _CLASSES.items()),
        ]
    )


def plain(text: str) -> str:
    """Any text, made safe as the content of an element or an attribute."""
    return escape(_NOT_IN_XML.sub("\ufffd", text))


@frozen
class Picture:
    """A drawing, and the same in words. `str(picture)` is a complete SVG file."""

    title: str
    description: str
    height: int
    shapes: tuple[str, ...]

    def parts(self) -> tuple[str, ...]:
        """The markup in pieces, without its style: for a page that has the stylesheet."""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="rs-picture" role="img" '
            f'viewBox="0 0 {WIDTH} {self.height}" width="{WIDTH}" height="{self.height}">',
            f"<title>{plain(self.title)}</title><desc>",
            *map(plain, self.description.splitlines(keepends=True)),
            "</desc>",
            box(0, 0, WIDTH, self.height, "paper", 8),
            *self.shapes,
            "</svg>",
        )

    def __str__(self) -> str:
        opening, *rest = self.parts()
        return "".join([opening, f"<style>{stylesheet()}</style>", *rest])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(f"<Picture {self.title!r}>")

    def _repr_svg_(self) -> str:
        return str(self)


def box(x: float, y: float, width: float, height: float, style: str, radius: int = 4) -> str:
    """A rectangle, for `Sheet.row`. Its style is a class of the stylesheet, such as `faint`."""
    size = f'width="{width:g}" height="{height:g}" rx="{radius}"'
    return f'<rect x="{x:g}" y="{y:g}" {size} class="{style}"/>'


def label(x: float, y: float, text: object, style: str = "", size: float = 12) -> str:
    """A line of text, for `Sheet.row`."""
    classes = f' class="{style}"' if style else ""
    fit = f'textLength="{_width(str(text), style, size):.1f}" lengthAdjust="spacingAndGlyphs"'
    place = f'x="{x:g}" y="{y:g}" font-size="{size:g}"'
    return f"<text {place} {fit}{classes}>{plain(str(text))}</text>"


def _width(text: str, style: str, size: float) -> float:
    ems = sum(
        _LETTER_WIDTHS.get(letter) or (1 if east_asian_width(letter) in "WF" else _USUAL_WIDTH)
        for letter in text
    )
    return ems * size * (_BOLDER if "bold" in style else 1)


def _lines(text: str, style: str) -> list[str]:
    """A note in the longest lines that fit the picture."""
    for columns in range(72, 1, -1):
        lines = wrap(text, columns, break_on_hyphens=False)
        if all(_width(line, style, _NOTE_SIZE) <= WIDTH - 2 * _NOTE_LEFT for line in lines):
            break
    return lines


def path(outline: str, style: str) -> str:
    return f'<path d="{outline}" class="{style}"/>'


def at(x: float, y: float, *shapes: str, turn: float = 0) -> str:
    rotation = f" rotate({turn:g})" if turn else ""
    return f'<g transform="translate({x:g} {y:g}){rotation}">{"".join(shapes)}</g>'


def named(name: str, *shapes: str) -> str:
    """A drawing that stands for a word, which a screen reader says and a pointer shows."""
    return f'<g role="img"><title>{plain(name)}</title>{"".join(shapes)}</g>'


def seat_colour(seat: int) -> str:
    return f"p{seat % 6 + 1}"


def seat_badge(x: float, y: float, seat: int) -> str:
    name = label(14, 14, seat_name(seat), "mid bold")
    return at(x, y, box(0, 0, 28, 20, f"{seat_colour(seat)} edge", 10), name)


def seen_by(stage: str, viewer: int | None) -> str:
    """A picture's heading, which says so if it shows one seat's view."""
    if viewer is None:
        return stage
    return _("{stage}, as {seat} sees it", stage=stage, seat=seat_name(viewer))


def stacked(cards: Iterable[str]) -> str:
    """A stack in words, from the top down."""
    return reduce(lambda upper, lower: _("{upper} on {lower}", upper=upper, lower=lower), cards)


def covered_at(stacks: Iterable[tuple[object, str]]) -> str:
    places = "; ".join(_("{name}: {text}", name=place, text=cards) for place, cards in stacks)
    return _("Covered at {places}", places=places)


def frame(width: float, height: float, *, changed: bool, aimed: bool = False) -> str:
    """A solid frame around what has just changed, or a dashed one around what a move aims at."""
    if not (changed or aimed):
        return ""
    return box(0, 0, width, height, "changed" if changed else "aimed")


@define
class Sheet:
    """A picture being drawn from the top down."""

    y: int = 6
    shapes: list[str] = Factory(list)
    spoken: list[str] = Factory(list)

    def row(self, height: int, *shapes: str, says: str = "") -> None:
        """Add shapes whose coordinates count from the top of a new row."""
        self.shapes += [f'<g transform="translate(0 {self.y})">', *filter(None, shapes), "</g>"]
        self.y += height
        if says:
            self.spoken.append(says)

    def note(self, text: str, style: str = "soft", *, changed: bool = False) -> None:
        style = "accent bold" if changed else style
        lines = _lines(text, style)
        shapes = [
            label(_NOTE_LEFT, 12 + 14 * n, line, style, _NOTE_SIZE) for n, line in enumerate(lines)
        ]
        self.row(14 * len(lines) + 3, *shapes, says=text)

    def rule(self) -> None:
        self.row(8, path(f"M{MARGIN} 4H{WIDTH - MARGIN}", "faint"))

    def picture(self, title: str) -> Picture:
        description = "\n".join(line.rstrip(".") + "." for line in self.spoken)
        return Picture(title, description, self.y + 6, tuple(self.shapes))
