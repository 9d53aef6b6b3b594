"""A board that is only text, as a picture whose columns still line up."""

from textwrap import wrap

from rulespec.book.svg import WIDTH, Picture, plain

_LEFT, _COLUMNS = 8, 76
_LETTER = 0.61
"""The width of a letter in the usual fixed-width fonts, in ems."""


def text_board(title: str, text: str) -> Picture:
    titled = text if text.startswith(title) else f"{title}\n{text}"
    lines = [
        part
        for line in titled.splitlines()
        for part in wrap(line, _COLUMNS, subsequent_indent="  ", break_on_hyphens=False) or [""]
    ]
    size = min(12, (WIDTH - 2 * _LEFT) / (_LETTER * max(1, *map(len, lines))))
    style = f"font:{size:.1f}px monospace;white-space:pre"
    shapes = tuple(
        f'<text x="{_LEFT}" y="{6 + 1.3 * size * row:.1f}" style="{style}">{plain(line)}</text>'
        for row, line in enumerate(lines, 1)
    )
    return Picture(title, text, round(16 + 1.3 * size * len(lines)), shapes)
