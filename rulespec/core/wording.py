"""A rule as its readers meet it: an id, a wording and a standing. `rules` declares them."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any

from attrs import field, frozen


class Standing(StrEnum):
    """Where a rule comes from."""

    PRINTED = "printed"
    INFERRED = "inferred"
    RULED = "ruled"
    STAND_IN = "stand-in"

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]


_MEANINGS = {
    Standing.PRINTED: "the publisher's rulebook says so",
    Standing.INFERRED: "it follows from the publisher's rulebook, or from a named outside source",
    Standing.RULED: "the publisher's rulebook is silent, and this is our choice",
    Standing.STAND_IN: "invented data, standing in for components that we have not seen",
}


@frozen
class Rule:
    """A rule or a ruling. One without a function lives only at the table."""

    id: str
    title: str
    text: str = field(repr=False)
    standing: Standing
    refusal: str | None = field(default=None, repr=False)
    option: str | None = field(default=None, repr=False)
    function: Callable[..., Any] | None = field(default=None, repr=False)

    @property
    def game(self) -> str:
        return self.id.partition(".")[0]
