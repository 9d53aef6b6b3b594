"""Tracing every function of a game's rules, and boiling its calls down to plain facts."""

import inspect
import sys
from collections.abc import Iterator
from enum import Enum
from functools import cache
from typing import Any

import attrs

from rulespec.contract.game import AnyGame
from rulespec.core.rules import rules_of
from rulespec.core.tracing import Call, Function, Trace, trace
from rulespec.games import all_rules

_MANY = 10


def deep_trace(game: AnyGame, function: Function, *arguments: Any) -> Trace:
    """A trace of the rule functions and of the helpers beside them."""
    return trace(function, *arguments, also=_helpers(game))


def rule_functions(game: AnyGame) -> tuple[Function, ...]:
    """All that a deep trace watches."""
    declared = (rule.function for rule in all_rules(game.name) if rule.function)
    return (*dict.fromkeys(declared), *_helpers(game))


@cache
def _helpers(game: AnyGame) -> tuple[Function, ...]:
    names = {rule.function.__module__ for rule in all_rules(game.name) if rule.function}
    return tuple(
        function
        for name in sorted(names)
        for function in vars(sys.modules[name]).values()
        if inspect.isfunction(function) and function.__module__ == name and not rules_of(function)
    )


def gist(value: Any) -> Any:
    """A word, a truth or a small number as it is; of anything else, only a rough size."""
    if isinstance(value, Enum):
        return str(value) if len(type(value)) <= _MANY else "*"
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, int):
        return f"={min(value, _MANY)}"
    return f"#{min(len(value), 3)}" if isinstance(value, tuple) else "*"


def leaves(value: Any, name: str, game: AnyGame, depth: int = 2) -> Iterator[tuple[str, Any]]:
    """The gist of a value or, of a record other than a whole position, of each of its parts."""
    if not attrs.has(type(value)):
        yield name, gist(value)
    elif depth and not isinstance(value, game.state_type | game.setup_type):
        yield name, type(value).__name__
        for field in attrs.fields(type(value)):
            yield from leaves(getattr(value, field.name), f"{name}.{field.name}", game, depth - 1)


def facts(call: Call, game: AnyGame) -> list[tuple[str, Any]]:
    """What stands out in a call's arguments, and how two records of one kind compare."""
    arguments = call.arguments
    found = [leaf for name, value in arguments.items() for leaf in leaves(value, name, game)]
    padded: list[Any] = [None, None, *arguments.values()]
    one, other = padded[-2:]
    if type(one) is type(other) and attrs.has(type(one)):
        pairs = zip(attrs.astuple(one, recurse=False), attrs.astuple(other, recurse=False))
        found.append(("order", tuple((a > b) - (a < b) for a, b in pairs if type(a) is int)))
    return found


def failed_checks(calls: list[Call] | tuple[Call, ...], rule_ids: set[str]) -> Iterator[Call]:
    """The calls that refused a move under these rules."""
    for call in calls:
        if call.result is False and any(rule.id in rule_ids for rule in call.rules):
            yield call
        else:
            yield from failed_checks(call.calls, rule_ids)
