"""How a notebook shows a game's values, through the `_repr_*_` methods that IPython looks for.

The methods hold no game, and find it from the value. House rules refuse a class that holds one.
"""

from collections.abc import Iterable
from typing import Any

from rulespec.authoring.drawing import as_text, draw_state, draw_view, game_showing
from rulespec.contract.game import AnyGame
from rulespec.contract.house_rules import VARIANTS
from rulespec.core.words import printable, seat_name

_HOOKS = ("_repr_svg_", "_repr_html_", "_repr_png_", "_repr_mimebundle_", "_ipython_display_")
_STANDARD = (
    "Drawn by the standard rules, since a state does not say which it is played under. "
    "For house rules, use draw_state(state, game=variant)."
)


def show_as_board(cls: Any) -> None:
    """Give a class of states or views its display, unless its author has."""
    if not any(hasattr(cls, name) for name in _HOOKS):
        cls._repr_svg_, cls._repr_html_ = _as_svg, _as_html
    if not hasattr(cls, "_repr_pretty_"):
        cls._repr_pretty_ = _as_text


def _as_svg(position: Any) -> str | None:
    # There is no game for a value from before its notebook's cell was run again.
    if (game := game_showing(position)) is None:
        return None
    return str((draw_state if isinstance(position, game.state_type) else draw_view)(position))


def _as_html(position: Any) -> str | None:
    """Only where the picture needs a caution, since a notebook prefers HTML to SVG."""
    game = game_showing(position)
    if game is None or not isinstance(position, game.state_type):
        return None
    is_varied = any(each.standard is game for each in VARIANTS.values())
    return f"{draw_state(position)}{paragraphs([_STANDARD])}" if is_varied else None


def _as_text(position: Any, printer: Any, cycle: bool) -> None:
    if (game := game_showing(position)) is None:
        printer.text(repr(position))
    elif len(printer.stack) > 1:  # It is inside a list or the like.
        printer.text(_in_a_line(game, position))
    else:
        printer.text(printable(as_text(game, position)))


def _in_a_line(game: AnyGame, position: Any) -> str:
    if not isinstance(position, game.state_type):
        return printable(f"<{game.title} view>")
    waiting = " ".join(map(seat_name, game.to_move(position)))
    return printable(f"<{game.title} state, {f'{waiting} to move' if waiting else 'game over'}>")


def paragraphs(texts: Iterable[str | None]) -> str:
    return "".join(f"<p {_PLAIN}>{_escaped(text)}</p>" for text in texts if text)


def folded(summary: str, text: str) -> str:
    inside = f"<summary>{_escaped(summary)}</summary><pre>{_escaped(text)}</pre>"
    return f"<details>{inside}</details>"


# Jupyter would otherwise read what lies between two dollar signs as mathematics.
_PLAIN = 'class="tex2jax_ignore mathjax_ignore" style="white-space:pre-wrap"'


def _escaped(text: str) -> str:
    from html import escape

    return escape(printable(text))
