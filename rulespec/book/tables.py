"""Tables for the rulebook."""

from attrs import frozen

from rulespec.core.language import _
from rulespec.core.rules import Objections, cite


@frozen
class Cell:
    """A few words, and the id of the rule that decided them."""

    text: str
    rule: str | None = None


@frozen
class Drawn(Cell):
    """The same, beside a drawing of this width and height."""

    shapes: str = ""
    size: tuple[int, int] = (0, 0)


Rows = list[list[str | Cell]]
"""Rows, the headings first."""


def verdict(objections: Objections, allowed: str | None = None) -> Cell:
    if objections:
        return Cell(_("no"), cite(objections)[0].id)
    return Cell(_("yes") if allowed is None else allowed)
