"""Which rule functions really ran in a call, with their arguments and results.

Declaring a rule costs a call nothing, so whoever wants to know reruns the call under a profiler.
"""

import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from attrs import define, field, frozen

from rulespec.core.errors import RulespecError
from rulespec.core.rules import Rule, rule_functions, rules_of

Function = Callable[..., Any]


@define(eq=False)
class Call:
    """One run of a watched function. `calls` are the watched functions that ran inside it."""

    function: Function
    arguments: dict[str, Any] = field(repr=False)
    result: Any = field(default=None, repr=False)
    calls: list["Call"] = field(factory=list, repr=False)
    frame: FrameType | None = field(default=None, repr=False)
    """After the call it still has the line that returned, and the local variables."""

    def __getitem__(self, parameter: str) -> Any:
        return self.arguments[parameter]

    @property
    def rules(self) -> tuple[Rule, ...]:
        return rules_of(self.function)

    def walk(self) -> Iterator["Call"]:
        """This call, then every call inside it, in the order they began."""
        yield self
        for call in self.calls:
            yield from call.walk()

    def runs_of(self, *functions: Function) -> list["Call"]:
        """The calls of these functions anywhere inside this one."""
        return [call for call in self.walk() if call.function in functions]

    def found(self, check: Function) -> bool:
        """Whether this check ran inside the call and came out true."""
        return any(call.result for call in self.runs_of(check))


@frozen(eq=False)
class Trace:
    """What a traced call returned, or the error of ours that it raised, and what ran."""

    result: Any
    error: RulespecError | None
    calls: tuple[Call, ...]

    def walk(self) -> Iterator[Call]:
        for call in self.calls:
            yield from call.walk()

    @property
    def rule_ids(self) -> tuple[str, ...]:
        """The rules whose functions ran, each once, in the order they first did."""
        return tuple(dict.fromkeys(rule.id for call in self.walk() for rule in call.rules))


def trace(function: Function, *arguments: Any, also: Iterable[Function] = ()) -> Trace:
    """Call `function(*arguments)`, watching every rule function and those in `also`."""
    watched = _watched((*rule_functions(), *also))
    open_calls = [Call(function, {})]

    def profile(frame: FrameType, event: str, value: Any) -> None:
        if event == "call":
            if found := watched.get(id(frame.f_code)):
                local = frame.f_locals
                call = Call(found[0], {name: local[name] for name in found[1]}, frame=frame)
                open_calls[-1].calls.append(call)
                open_calls.append(call)
        elif event == "return" and id(frame.f_code) in watched:
            open_calls.pop().result = value

    result, error = None, None
    previous = sys.getprofile()
    sys.setprofile(profile)
    try:
        result = function(*arguments)
    except RulespecError as raised:
        error = raised
    finally:
        _restore(previous)
    return Trace(result, error, tuple(open_calls[0].calls))


def _restore(profiler: Any) -> None:
    sys.setprofile(profiler if callable(profiler) else None)
    if not callable(profiler) and profiler is not None:
        profiler.enable()  # cProfile's, before Python 3.12


@lru_cache(maxsize=16)  # Halves the time to explain a game.
def _watched(functions: tuple[Function, ...]) -> dict[int, tuple[Function, tuple[str, ...]]]:
    """By the id of its code, each function and its parameters."""
    watched = {}
    for function in functions:
        code: CodeType = inspect.unwrap(function).__code__
        watched[id(code)] = function, code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return watched
