"""The registry: each rule's id, wording and standing, declared beside its function."""

from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

from rulespec.core.errors import InvalidInput
from rulespec.core.wording import Rule as Rule
from rulespec.core.wording import Standing as Standing

F = TypeVar("F", bound=Callable[..., Any])
Arguments = TypeVarTuple("Arguments")

Check = Callable[..., bool]
Objections = tuple[Check, ...]
"""The checks that a move or a set-up fails, in the order they are cited."""

PRINTED, INFERRED, RULED, STAND_IN = Standing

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
        raise InvalidInput(f"{broken.refusal} [{broken.id}]", rule=broken.id)
