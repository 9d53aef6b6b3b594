"""A rule as its readers meet it: an id, a wording and a standing. `rules` declares them."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any

from attrs import evolve, field, frozen

from rulespec.core.language import N_, _, pgettext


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
        return _(_MEANINGS[self])

    @property
    def label(self) -> str:
        """Its name as a reader is shown it, which in English is its value."""
        return pgettext("standing", self.value)


_MEANINGS = {
    Standing.PRINTED: N_("the publisher's rulebook says so"),
    Standing.INFERRED: N_(
        "it follows from the publisher's rulebook, or from a named outside source"
    ),
    Standing.RULED: N_("the publisher's rulebook is silent, and this is our choice"),
    Standing.STAND_IN: N_("invented data, standing in for components that we have not seen"),
    Standing.HOUSE: N_("a house rule, which is neither the publisher's nor ours"),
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


def worded(rule: Rule) -> Rule:
    """A copy to show, with its title, text and refusal in the language in force.

    The id is the context, so a rule with no translation of its own keeps its words.
    """
    return evolve(
        rule,
        title=pgettext(rule.id, rule.title),
        text=pgettext(rule.id, rule.text),
        refusal=rule.refusal and pgettext(rule.id, rule.refusal),
    )
