"""The registry: each rule's id, wording and standing, declared beside its function."""

import re
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from rulespec.core.errors import InvalidInput
from rulespec.core.places import mistake_in
from rulespec.core.wording import Rule as Rule
from rulespec.core.wording import Standing as Standing

F = TypeVar("F", bound=Callable[..., Any])
Arguments = TypeVarTuple("Arguments")

Check = Callable[..., bool]
Objections = tuple[Check, ...]
"""The checks that a move or a set-up fails, in the order they are cited."""

PRINTED = Standing.PRINTED
"""The standing of a rule that the publisher's rulebook states."""
INFERRED = Standing.INFERRED
"""The standing of a rule that follows from that rulebook, or from a named outside source."""
RULED = Standing.RULED
"""The standing of a choice made where that rulebook is silent."""
STAND_IN = Standing.STAND_IN


class Origin(NamedTuple):
    """Where a rule is declared. A module that is run again has other code."""

    module: str
    code: CodeType
    line: int


REGISTRY: dict[str, Rule] = {}
ORIGINS: dict[str, Origin] = {}
_BY_FUNCTION: dict[Callable[..., Any], tuple[Rule, ...]] = {}
_CARRIED = "__rulespec_rules__"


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
    origin = _origin(sys._getframe(1))

    def declare(function: F) -> F:
        declared = _register(Rule(id, title, text, standing, refusal, option, function), origin)
        _BY_FUNCTION[function] = (declared, *rules_of(function))
        return function

    return declare


def table_rule(id: str, standing: Standing, title: str, text: str) -> None:
    """Declare a rule that only people at a table can follow, such as who turns the timer."""
    _register(Rule(id, title, text, standing), _origin(sys._getframe(1)))


def _origin(caller: FrameType) -> Origin:
    return Origin(caller.f_globals.get("__name__", ""), caller.f_code, caller.f_lineno)


def _register(declared: Rule, at: Origin) -> Rule:
    if problem := _problem(declared, at):
        raise InvalidInput(problem, at.line, at.code.co_filename)
    REGISTRY[declared.id], ORIGINS[declared.id] = declared, at
    return declared


def _problem(declared: Rule, at: Origin) -> str | None:
    id = declared.id
    if not isinstance(id, str) or not _ID.fullmatch(id):
        return f"a rule's id is its game's name, a dot and words such as 'my-rule', not {id!r}"
    if not isinstance(declared.standing, Standing) or declared.standing is Standing.HOUSE:
        return f"the standing of {id} must be PRINTED, INFERRED or RULED"
    if id in REGISTRY and (first := ORIGINS.get(id)):
        # A notebook's cell or a module that runs again replaces what it declared before.
        is_same = first.module == at.module or first.code.co_filename == at.code.co_filename
        if not is_same or first.code is at.code:
            return (
                f"the rule {id} is declared twice, first at {first.code.co_filename}:{first.line}"
            )
    return None


_ID = re.compile(r"[a-z][a-z0-9]*\.[a-z0-9-]+")


def rules_of(function: Callable[..., Any]) -> tuple[Rule, ...]:
    """The rules declared on a function, from the top down."""
    return _BY_FUNCTION.get(function) or getattr(function, _CARRIED, ())


def rule_functions() -> tuple[Callable[..., Any], ...]:
    """Every function that a rule has been declared on, house rules included."""
    return tuple(_BY_FUNCTION)


def declare_house_rule(function: Callable[..., Any], declared: Rule) -> None:
    """It stays out of the registry: it belongs to a variant, and two files may use one id."""
    _BY_FUNCTION[function] = (declared,)


def carry_rules(copy: Callable[..., Any], rules: tuple[Rule, ...]) -> None:
    """Let a variant's copy of a function be cited as the function is."""
    setattr(copy, _CARRIED, rules)


def need(check: Callable[[*Arguments], bool], *arguments: *Arguments) -> Objections:
    """No objection if the check passes, else the check itself. Objections add up with `+`."""
    return () if check(*arguments) else (check,)


def cite(objections: Objections) -> tuple[Rule, ...]:
    """The rules behind failed checks: for each, the one that carries a refusal."""
    return tuple(rule for check in objections for rule in _refusing(check))


def _refusing(check: Check) -> list[Rule]:
    if found := [rule for rule in rules_of(check) if rule.refusal]:
        return found
    name = getattr(check, "__name__", repr(check))
    lacks = "refusal= in its @rule" if rules_of(check) else "a @rule with a refusal"
    raise mistake_in(check, f"the check {name} needs {lacks}, to say why it refuses")


def refuse_input(objections: Objections) -> None:
    """Raise for the first objection to something that is not a move, such as a set-up."""
    for broken in cite(objections):
        raise InvalidInput(f"{broken.refusal} [{broken.id}]", rule=broken.id)
