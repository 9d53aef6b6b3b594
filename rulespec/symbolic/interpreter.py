"""Calling a function on values that depend on the inputs."""

import ast
import inspect
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from types import FunctionType, MethodType
from typing import Any

from rulespec.core.frozen import Namespace
from rulespec.core.source import MISSING, definition, outer_value
from rulespec.symbolic.calls import Result
from rulespec.symbolic.integers import cases_of
from rulespec.symbolic.operators import immutable
from rulespec.symbolic.paths import Event, Path
from rulespec.symbolic.premises import assume
from rulespec.symbolic.sequences import LONG
from rulespec.symbolic.statements import Frame
from rulespec.symbolic.terms import Term, table
from rulespec.symbolic.values import (
    NOTHING,
    Choice,
    Either,
    Instance,
    Member,
    Options,
    Unsupported,
    Value,
    identity,
    select,
)

# Far less than CPython's own limit, past which a call that has a value here would raise there.
_DEEPEST = 100


class Outdated(Exception):
    """A value that an earlier problem left unfinished needs what only that problem knew."""


_bits = table()
_shared = table()
_outer = table()
_entered = [0]
"""For each call under way, the functions that it has entered so far, as bits."""


def _bit(function: Callable[..., Any]) -> int:
    bit: int = _bits.get(function) or _bits.setdefault(function, 1 << len(_bits))
    return bit


class Interpreter:
    """Functions are pure, so a call's result is worked out once for given arguments.

    Until the terms are reset, other interpreters get that result too, unless the call entered a
    function that means something of its own to either of them.
    """

    def __init__(self) -> None:
        self.by_branch: set[Callable[..., Any]] = set()
        """Functions to run on each branch of a merged record, rather than once on the merger."""
        self.by_case: set[Callable[..., Any]] = set()
        """Functions to run on each value of an enum or a small number in turn."""
        self.claims: set[Callable[..., Any]] = set()
        self._takes_premises = True
        self._special = 0
        self._instead: dict[Callable[..., Any], Callable[..., Result]] = {}
        self._others: dict[Callable[..., Any], Interpreter] = {}
        self._results: dict[Hashable, tuple[Result, int]] = {}
        self._running: set[Hashable] = set()
        self._depths: Counter[FunctionType] = Counter()
        self._seen = 0
        self._inner: list[Interpreter] = []

    def for_rules(self) -> "Interpreter":
        """Another, for a game's rules, where `assume` has no place."""
        inner = Interpreter()
        inner.by_case, inner._takes_premises, inner._special = self.by_case, False, _bit(assume)
        self._inner.append(inner)
        return inner

    def replace(self, function: Callable[..., Any], by: Callable[..., Result]) -> None:
        """Do not enter the function: `by` gives its result from its arguments."""
        self._instead[function] = by
        self._special |= _bit(function)

    def hand_over(self, function: Callable[..., Any], to: "Interpreter") -> None:
        """The other runs the function, so that within it only the other's replacements apply."""
        self._others[function] = to
        self._special |= _bit(function)

    def read_as_claim(self, function: Callable[..., Any]) -> None:
        """Its result means true or false, so that text or a function is a slip."""
        self.claims.add(function)
        self._special |= _bit(function)

    def meet_premise(self) -> None:
        if not self._takes_premises:
            raise Unsupported("assume() in a rule, where it would hide moves from a proof")
        _entered[-1] |= _bit(assume)

    @property
    def entered(self) -> set[Callable[..., Any]]:
        replaced = (each for one in (self, *self._inner) for each in one._instead)
        return {each for each, bit in _bits.items() if bit & self._seen}.difference(replaced)

    def retire(self) -> None:
        """Its problem is over, though values that it made may still be read by the next."""

        def outdated(*arguments: Value) -> Result:
            raise Outdated

        for each in (self, *self._inner):
            each._results.clear()
            each._instead = dict.fromkeys(each._instead, outdated)

    def call(
        self, function: Any, arguments: Sequence[Value], keywords: dict[str, Value] | None = None
    ) -> Result:
        if type(function) is not FunctionType:
            if isinstance(function, MethodType) and isinstance(function.__self__, Namespace):
                function, arguments = function.__func__, [function.__self__, *arguments]
            if not isinstance(function, FunctionType):
                raise Unsupported(f"a call of {function!r}")
        key = function, *map(identity, arguments)
        if keywords:
            key += tuple((name, identity(each)) for name, each in keywords.items())
        known = _shared.get(key)
        if known is None or known[1] & self._special:
            known = self._results.get(key) or self._run(key, function, arguments, keywords or {})
        _entered[-1] |= known[1]
        self._seen |= known[1]
        result: Result = known[0]
        return result

    def _run(
        self,
        key: Hashable,
        function: FunctionType,
        arguments: Sequence[Value],
        keywords: dict[str, Value],
    ) -> tuple[Result, int]:
        if key in self._running or self._depths[function] >= _DEEPEST:
            raise Unsupported(f"{function.__name__}, which calls itself")
        self._running.add(key)
        self._depths[function] += 1
        _entered.append(_bit(function))
        try:
            known = self._enter(function, arguments, keywords), _entered[-1]
        finally:
            _entered.pop()
        self._depths[function] -= 1
        self._running.remove(key)
        (self._results if known[1] & self._special else _shared)[key] = known
        return known

    def _enter(
        self, function: FunctionType, arguments: Sequence[Value], keywords: dict[str, Value]
    ) -> Result:
        if function in self._others:
            return self._others[function].call(function, arguments, keywords)
        for index, argument in enumerate(() if keywords else arguments):
            if options := self._split(function, index, argument):
                return self._on_each(options, function, arguments, index)
        node = definition(function)
        if node.args.kwarg:
            raise Unsupported(f"{function.__name__}, which takes **")
        values = _bind(function, node, arguments, keywords)
        if values is None:
            return Result(NOTHING, [Event(True)])
        if function in self._instead:
            return self._instead[function](*(arguments if node.args.vararg else values.values()))
        frame = Frame(self, function)
        frame.names |= values
        return Result(frame.run(node.body), frame.events)

    def _split(self, function: FunctionType, index: int, argument: Value) -> Options:
        """The argument's options, if to run on each gives fewer terms. The result is the same."""
        match argument:
            case Either() if argument.capacity > LONG:
                is_about_it = index == 0 or function.__annotations__.get("return") is bool
                return argument.options if is_about_it else ()
            case Instance(is_whole=False) if function in self.by_branch:
                return argument.options
            case Member():
                return argument.options if function in self.by_case else ()
            case Choice(options=[(_, None), (_, Instance())] | [(_, Instance()), (_, None)]) if (
                function in self.by_branch
            ):
                return argument.options
            case Choice() if function in self.by_case:
                return argument.options
            case Term(is_bool=False) if function in self.by_case:
                return cases_of(argument)
        return ()

    def _on_each(
        self, options: Options, function: FunctionType, arguments: Sequence[Value], index: int
    ) -> Result:
        path, values = Path(), []
        for guard, option in options:
            result = self.call(function, [*arguments[:index], option, *arguments[index + 1 :]])
            path.under(guard, path.replay, result.events)
            values.append((guard, result.value))
        return Result(select(values), path.events)

    def outer_name(self, function: FunctionType, name: str) -> Value:
        if (function, name) not in _outer:
            value = outer_value(function, name)
            if value is MISSING:
                raise Unsupported(f"{name!r}, which is not defined")
            _outer[function, name] = immutable(value, name)
        return _outer[function, name]


def _bind(
    function: FunctionType,
    node: ast.FunctionDef,
    arguments: Sequence[Value],
    keywords: dict[str, Value],
) -> dict[str, Value] | None:
    """Each parameter's value, or None if the call does not fit."""
    code = function.__code__
    if len(arguments) == code.co_argcount and not (
        keywords or node.args.vararg or node.args.kwonlyargs
    ):
        return dict(zip(code.co_varnames, arguments))
    if "__signature__" in vars(function):
        raise Unsupported(f"{function.__name__}, whose signature has been replaced")
    try:
        bound = inspect.signature(function, follow_wrapped=False).bind(*arguments, **keywords)
    except TypeError:
        return None
    given = set(bound.arguments)
    bound.apply_defaults()
    return {k: v if k in given else immutable(v, k) for k, v in bound.arguments.items()}
