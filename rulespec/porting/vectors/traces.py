"""Tracing every function of a game's rules, and boiling its calls down to plain facts."""

import inspect
import sys
from collections.abc import Iterator
from enum import Enum
from functools import cache
from types import EllipsisType
from typing import Any, NamedTuple

import attrs

from rulespec.contract.game import AnyGame
from rulespec.core.rules import rules_of
from rulespec.core.tracing import Call, Function, Trace, trace
from rulespec.games import all_rules

_MANY, _LONG = 10, 3
"""Numbers from `_MANY` up count as one, as do lengths from `_LONG` up."""


class Amount(NamedTuple):
    """A number, or the length of a tuple."""

    size: int
    is_length: bool = False


Gist = str | bool | Amount | EllipsisType | None
"""As much of a value as is worth telling apart. `...` is one that has too much detail."""


class Fact(NamedTuple):
    """The gist of an argument or, if the path has several names, of a field inside it."""

    path: tuple[str, ...]
    gist: Gist | tuple[int, ...]

    @property
    def is_amount(self) -> bool:
        return len(self.path) == 1 and isinstance(self.gist, Amount)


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


def gist(value: Any) -> Gist:
    """A word, a truth or a small number as it is; of anything else, only a rough size."""
    if isinstance(value, Enum):
        return str(value) if len(type(value)) <= _MANY else ...
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, int):
        return Amount(min(value, _MANY))
    return Amount(min(len(value), _LONG), is_length=True) if isinstance(value, tuple) else ...


def _leaves(value: Any, path: tuple[str, ...], game: AnyGame) -> Iterator[Fact]:
    """The gist of a value or, of a record other than a whole position, of each of its parts."""
    if not attrs.has(type(value)):
        yield Fact(path, gist(value))
    elif len(path) <= 2 and not isinstance(value, game.state_type | game.setup_type):
        yield Fact(path, type(value).__name__)
        for field in attrs.fields(type(value)):
            yield from _leaves(getattr(value, field.name), (*path, field.name), game)


def facts(call: Call, game: AnyGame) -> list[Fact]:
    """What stands out in a call's arguments, and how two records of one kind compare."""
    arguments = call.arguments
    found = [leaf for name, value in arguments.items() for leaf in _leaves(value, (name,), game)]
    padded: list[Any] = [None, None, *arguments.values()]
    one, other = padded[-2:]
    if type(one) is type(other) and attrs.has(type(one)):
        pairs = zip(attrs.astuple(one, recurse=False), attrs.astuple(other, recurse=False))
        found.append(Fact((), tuple((a > b) - (a < b) for a, b in pairs if type(a) is int)))
    return found


def failed_checks(calls: list[Call] | tuple[Call, ...], rule_ids: set[str]) -> Iterator[Call]:
    """The calls that refused a move under these rules."""
    for call in calls:
        if call.result is False and any(rule.id in rule_ids for rule in call.rules):
            yield call
        else:
            yield from failed_checks(call.calls, rule_ids)
