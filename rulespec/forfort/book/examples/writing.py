"""The shorthand that the examples are written in."""

from typing import Any

from rulespec.book import examples
from rulespec.book.examples import Example, Expectation
from rulespec.core.words import seat_name

FIRST_ARROWS = "P1: ? ? ? ?@0"
"""P1's arrows point to N, NE, E and SE in the first turn, wherever the script builds."""


def example(
    name: str,
    rules: str,
    caption: str,
    script: str,
    expect: Expectation,
    *,
    players: int = 2,
    camps: str | None = None,
    **more: Any,
) -> Example:
    """An example that opens with the builder camps on `camps`, by default all on S."""
    places = ["S"] * players if camps is None else camps.split()
    opening = "".join(f"{seat_name(seat)} camp {at}; " for seat, at in enumerate(places))
    return examples.example(
        "forfort", name, rules, caption, opening + script, expect, players=players, **more
    )


def passes(rounds: int, players: int = 2) -> str:
    """Rounds in which everyone discards."""
    return "".join(f"{seat_name(seat)} pass; " for seat in range(players)) * rounds


def alone(*turns: str) -> str:
    """Turns of P1's, with P2 discarding between them."""
    return "; P2 pass; ".join(turns)
