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
    HOUSE = "house"

    @property
    def meaning(self) -> str:
        """The standing, explained in a few words."""
        return _MEANINGS[self]


_MEANINGS = {
    Standing.PRINTED: "the publisher's rulebook says so",
    Standing.INFERRED: "it follows from the publisher's rulebook, or from a named outside source",
    Standing.RULED: "the publisher's rulebook is silent, and this is our choice",
    Standing.STAND_IN: "invented data, standing in for components that we have not seen",
    Standing.HOUSE: "a house rule, which is neither the publisher's nor ours",
}


@frozen
class Rule:
    """A rule or a ruling. Some, such as who turns the timer, concern only people at a table."""

    id: str
    """Its permanent name, such as `defifoo.fire`."""
    title: str
    text: str = field(repr=False)
    """Its wording in the rulebook."""
    standing: Standing
    refusal: str | None = field(default=None, repr=False)
    """What a player is told who breaks it, if it can be broken."""
    option: str | None = field(default=None, repr=False)
    """The name of the option that varies it, if one does."""
    function: Callable[..., Any] | None = field(default=None, repr=False)

    @property
    def game(self) -> str:
        """The name of its game."""
        return self.id.partition(".")[0]
