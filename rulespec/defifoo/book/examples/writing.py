"""The shorthand that the examples are written in."""

from typing import Any

from rulespec.book import examples
from rulespec.book.examples import Example, Expectation


def example(
    name: str,
    rules: str,
    caption: str,
    script: str,
    expect: Expectation,
    *,
    continents: int | str = 1,
    header: str = "",
    **more: Any,
) -> Example:
    """An example for two players on one continent, unless it says otherwise."""
    header = f"continents: {continents}; {header}"
    return examples.example("defifoo", name, rules, caption, script, expect, header=header, **more)


def passes(rounds: int) -> str:
    """Rounds in which both of two players forfeit."""
    return "P1 pass; P2 pass; " * rounds
