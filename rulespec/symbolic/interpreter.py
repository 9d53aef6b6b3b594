"""Calling a function on values that depend on the inputs."""

import ast
import builtins
import inspect
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from types import CellType, FunctionType, MethodType
from typing import Any

from rulespec.core.frozen import Namespace
from rulespec.core.source import definition
from rulespec.symbolic.calls import Result
from rulespec.symbolic.integers import cases_of
from rulespec.symbolic.operators import immutable
from rulespec.symbolic.paths import Event, Path
from rulespec.symbolic.reads import MISSING, read
from rulespec.symbolic.sequences import LONG
from rulespec.symbolic.statements import Frame
from rulespec.symbolic.terms import Term
from rulespec.symbolic.values import (
    NOTHING,
    Choice,
    Either,
    Instance,
    Options,
    Unsupported,
    Value,
    identity,
    select,
)

# Far less than CPython's own limit, past which a call that has a value here would raise there.
_DEEPEST = 100


class Interpreter:
    """Functions are pure, so a call's result is worked out once for given arguments."""

    def __init__(self) -> None:
        self.entered: set[Callable[..., Any]] = set()
        self.instead: dict[Callable[..., Any], Callable[..., Result]] = {}
        """For a function that is not to be entered, what gives its result from its arguments."""
        self.by_branch: set[Callable[..., Any]] = set()
        """Functions to run on each branch of a merged record, rather than once on the merger."""
        self.by_case: set[Callable[..., Any]] = set()
        """Functions to run on each value of an enum or a small number in turn."""
        self.claims: set[Callable[..., Any]] = set()
        """Functions whose result means true or false, so that text or a function is a slip."""
        self.takes_premises = True
        """False while it reads a game's rules, where `assume` has no place."""
        self._results: dict[Hashable, Result | None] = {}
        self._depths: Counter[FunctionType] = Counter()
        self._outer: dict[tuple[FunctionType, str], Value] = {}

    def call(
        self, function: Any, arguments: Sequence[Value], keywords: dict[str, Value] | None = None
    ) -> Result:
        if isinstance(function, MethodType) and isinstance(function.__self__, Namespace):
            function, arguments = function.__func__, [function.__self__, *arguments]
        if not isinstance(function, FunctionType):
            raise Unsupported(f"a call of {function!r}")
        keywords = keywords or {}
        key = function, identity(tuple(arguments)), identity(tuple(keywords.items()))
        if key not in self._results:
            self._results[key] = None
            self._depths[function] += 1
            if self._depths[function] <= _DEEPEST:
                self._results[key] = self._enter(function, arguments, keywords)
            self._depths[function] -= 1
        result = self._results[key]
        if result is None:
            raise Unsupported(f"{function.__name__}, which calls itself")
        return result

    def _enter(
        self, function: FunctionType, arguments: Sequence[Value], keywords: dict[str, Value]
    ) -> Result:
        for index, argument in enumerate(() if keywords else arguments):
            if options := self._split(function, index, argument):
                return self._on_each(options, function, arguments, index)
        for name in ("__code__", "__defaults__", "__kwdefaults__"):
            read(getattr, function, name)
        node = definition(function)
        if node.args.kwarg:
            raise Unsupported(f"{function.__name__}, which takes **")
        values = _bind(function, node, arguments, keywords)
        if values is None:
            return Result(NOTHING, [Event(True)])
        if function in self.instead:
            return self.instead[function](*(arguments if node.args.vararg else values.values()))
        self.entered.add(function)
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
        if (function, name) not in self._outer:
            cells = dict(zip(function.__code__.co_freevars, function.__closure__ or ()))
            if name in cells:
                value = read(_contents, cells[name], name)
            elif (value := read(dict.get, function.__globals__, name)) is MISSING:
                value = read(getattr, builtins, name)
            if value is MISSING:
                raise Unsupported(f"{name!r}, which is not defined")
            self._outer[function, name] = immutable(value, name)
        return self._outer[function, name]


def _contents(cell: CellType, name: str, default: Any) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return default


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
    for name in function.__kwdefaults__ or ():
        read(dict.get, function.__kwdefaults__, name)
    try:
        bound = inspect.signature(function, follow_wrapped=False).bind(*arguments, **keywords)
    except TypeError:
        return None
    given = set(bound.arguments)
    bound.apply_defaults()
    return {k: v if k in given else immutable(v, k) for k, v in bound.arguments.items()}
