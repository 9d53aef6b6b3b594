"""What a game that is played under house rules knows of them."""

from collections.abc import Callable, Mapping
from typing import Any
from weakref import WeakValueDictionary

from attrs import field, frozen

from rulespec.core.errors import InvalidInput
from rulespec.core.language import _
from rulespec.core.wording import Rule

VARIANTS: WeakValueDictionary[str, Any] = WeakValueDictionary()
"""The variant games that exist in this process, by their house rules' name and fingerprint."""


class Stuck(InvalidInput):
    """House rules have left a seat that must move with no legal move."""


@frozen(kw_only=True, eq=False)
class HouseRules:
    """The house rules of a variant game. `str()` gives their name and fingerprint."""

    name: str
    fingerprint: str
    """Twelve hexadecimal digits that change when the rules' ids or code do."""
    rules: tuple[Rule, ...] = field(repr=False)
    replaced: Mapping[str, Rule] = field(repr=False)
    """By the id of a standard rule, the house rule that takes its place."""
    standard: Any = field(repr=False)
    """The `Game` without them."""
    load_again: Callable[[str], Any] | None = field(repr=False)
    """For another process: the variant from its fingerprint, if the rules came from a file."""
    rebind: Callable[..., Any] = field(repr=False)
    """For the tools: a function or a theorem, with the variant in place of the standard game."""

    def __str__(self) -> str:
        return f"{self.name} {self.fingerprint}"

    @property
    def notice(self) -> str:
        return _("Under the house rules {name}, not the standard game.", name=self)

    def mistake(self, message: str, kind: type[InvalidInput] = InvalidInput) -> InvalidInput:
        """An error of them all together, placed at the first."""
        assert self.rules[0].function
        code = self.rules[0].function.__code__
        return kind(message, code.co_firstlineno, code.co_filename)
