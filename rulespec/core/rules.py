"""The registry: each rule's id, wording and standing, declared beside its function."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, TypeVar, TypeVarTuple

from attrs import field, frozen

from rulespec.core.errors import InvalidInput

F = TypeVar("F", bound=Callable[..., Any])
Arguments = TypeVarTuple("Arguments")

Check = Callable[..., bool]
Objections = tuple[Check, ...]
"""The checks that a move or a set-up fails, in the order they are cited."""


class Standing(StrEnum):
    """Where a rule comes from."""

    PRINTED = "printed"
    INFERRED = "inferred"
    RULED = "ruled"
    STAND_IN = "stand-in"

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]


PRINTED, INFERRED, RULED, STAND_IN = Standing

_MEANINGS = {
    PRINTED: "the publisher's rulebook says so",
    INFERRED: "it follows from the publisher's rulebook, or from a named outside source",
    RULED: "the publisher's rulebook is silent, and this is our choice",
    STAND_IN: "invented data, standing in for components that we have not seen",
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


REGISTRY: dict[str, Rule] = {}
_BY_FUNCTION: dict[Callable[..., Any], tuple[Rule, ...]] = {}


def rule(
    id: str,
    standing: Standing,
    title: str,
    text: str,
    *,
    refusal: str | None = None,
    option: str | None = None,
) -> Callable[[F], F]:
    """Declare that a function implements a rule. The function is returned untouched.

    `refusal` is what a player is told who breaks it; `option` names the option that varies it.
    """

    def declare(function: F) -> F:
        declared = _register(Rule(id, title, text, standing, refusal, option, function))
        _BY_FUNCTION[function] = (declared, *rules_of(function))
        return function

    return declare


def table_rule(id: str, standing: Standing, title: str, text: str) -> None:
    """Declare a rule that only people at a table can follow, such as who turns the timer."""
    _register(Rule(id, title, text, standing))


def _register(declared: Rule) -> Rule:
    if declared.id in REGISTRY:
        raise ValueError(f"the rule {declared.id} is declared twice")
    REGISTRY[declared.id] = declared
    return declared


def rules_of(function: Callable[..., Any]) -> tuple[Rule, ...]:
    """The rules declared on a function, from the top down."""
    return _BY_FUNCTION.get(function, ())


def need(check: Callable[[*Arguments], bool], *arguments: *Arguments) -> Objections:
    """No objection if the check passes, else the check itself. Objections add up with `+`."""
    return () if check(*arguments) else (check,)


def cite(objections: Objections) -> tuple[Rule, ...]:
    """The rules behind failed checks: for each, the one that carries a refusal."""
    return tuple(rule for check in objections for rule in rules_of(check) if rule.refusal)


def refuse_input(objections: Objections) -> None:
    """Raise for the first objection to something that is not a move, such as a set-up."""
    for broken in cite(objections):
        raise InvalidInput(f"{broken.refusal} [{broken.id}]")
