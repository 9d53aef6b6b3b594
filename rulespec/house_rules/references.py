"""What refers to what, among a game's functions and the values around them."""

import dis
import sys
import sysconfig
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property, lru_cache, partial
from types import (
    CodeType,
    FunctionType,
    MappingProxyType,
    MethodType,
    ModuleType,
    NoneType,
    SimpleNamespace,
)
from typing import Any

import attrs

from rulespec.contract.game import AnyGame, Game

PLAIN = (NoneType, bool, int, float, str, bytes, range)
CACHED: Any = type(cache(len))
"""The class of a function under `functools.cache` or `lru_cache`."""


class References:
    """All that can be reached from a value, and for each object those that refer to it.

    The search does not go beyond an object for which `stops_at` is true.
    """

    def __init__(
        self, game: AnyGame, root: Any, stops_at: Callable[[Any], bool] = lambda value: False
    ) -> None:
        self.game = game
        self.found: dict[int, Any] = {}
        self.names: set[str] = set()
        """Every name in the code that was found. Only these are looked for in a module."""
        self._users: dict[int, set[int]] = {}
        self._stops_at = stops_at
        self._visit(None, [root])
        size = 0
        while size < len(self.found):
            size = len(self.found)
            for each in [each for each in self.found.values() if isinstance(each, ModuleType)]:
                self._visit(each, self.attributes(each).values())

    def _visit(self, user: Any, values: Iterable[Any]) -> None:
        waiting = [(user, value) for value in values]
        while waiting:
            user, value = waiting.pop()
            if type(value) in PLAIN:
                continue
            self._users.setdefault(id(value), set()).add(id(user))
            if id(value) not in self.found:
                self.found[id(value)] = value
                if not self._stops_at(value):
                    waiting += [(value, part) for part in self._parts(value)]

    def leading_to(self, goals: set[int]) -> set[int]:
        """The ids of the goals, and of every object from which one can be reached."""
        leading = goals & self.found.keys()
        waiting = list(leading)
        while waiting:
            users = self._users.get(waiting.pop(), set()) - leading
            leading |= users
            waiting += users
        return leading & self.found.keys()

    def attributes(self, value: Any) -> dict[str, Any]:
        """What a module, a class or an instance holds by name, as far as it can matter."""
        if isinstance(value, ModuleType):
            named = () if _is_pythons(value.__name__) else self.names & vars(value).keys()
            return {name: vars(value)[name] for name in sorted(named)}
        if isinstance(value, type):
            return {} if self.is_library(value.__module__) else dict(vars(value))
        if isinstance(value, Game) and value is not self.game:
            return {}
        if _is_pythons(type(value).__module__) and type(value) is not SimpleNamespace:
            return {}
        if attrs.has(type(value)):
            names = [field.name for field in attrs.fields(type(value))]
        else:
            slots = (name for cls in type(value).__mro__ for name in getattr(cls, "__slots__", ()))
            names = [*getattr(value, "__dict__", ()), *(x for x in slots if x[:2] != "__")]
        return {name: getattr(value, name) for name in names if hasattr(value, name)}

    def global_values(self, function: FunctionType) -> dict[str, Any]:
        """The global names that a function reads. A library's lead to no game's rules."""
        space = function.__globals__
        if self.is_library(space.get("__name__", "")):
            return {}
        read, every = _names_in(function.__code__)
        self.names |= every
        return {name: space[name] for name in read if name in space}

    def is_library(self, module: str) -> bool:
        """Whether a module is Python's, attrs' or one of our tools. A built-in game is no tool."""
        if module.partition(".")[0] == "rulespec":
            home = self.game.state_type.__module__.rpartition(".")[0]
            return not f"{module}.".startswith((f"{home}.", "rulespec.proofs."))
        return module.partition(".")[0] in ("attr", "attrs") or _is_pythons(module)

    def _parts(self, value: Any) -> Iterator[Any]:
        if isinstance(value, FunctionType):
            yield from self.global_values(value).values()
        yield from contents(value)
        if not isinstance(value, ModuleType):
            yield type(value)
            yield from self.attributes(value).values()


def contents(value: Any) -> list[Any]:
    """What one of Python's own containers or callables holds, in order."""
    match value:
        case FunctionType():
            cells = closure_values(value).values()
            return [*cells, *(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
        case MethodType():
            return [value.__func__, value.__self__]
        case partial():
            return [value.func, value.args, value.keywords]
        case tuple() | list() | set() | frozenset():
            return list(value)
        case dict() | MappingProxyType():
            return [each for item in value.items() for each in item]
        case property():
            return [value.fget]
        case cached_property():
            return [value.func]
        case type():
            return list(value.__bases__)
    return [value.__wrapped__] if isinstance(value, (CACHED, staticmethod, classmethod)) else []


def closure_values(function: FunctionType) -> Mapping[str, Any]:
    found = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        with suppress(ValueError):  # The name has no value yet.
            found[name] = cell.cell_contents
    return found


@lru_cache(maxsize=4096)
def _names_in(code: CodeType) -> tuple[tuple[str, ...], frozenset[str]]:
    """The global names that it reads, and all its names, with those of the code inside it."""
    steps = dis.get_instructions(code)
    read = {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
    every = set(code.co_names)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            read.update(_names_in(inner)[0])
            every.update(_names_in(inner)[1])
    return tuple(sorted(read)), frozenset(every)


@cache
def _is_pythons(module: str) -> bool:
    """A user's `turtle.py` has a standard module's name, but is not where those are."""
    file = getattr(sys.modules.get(module), "__file__", None)
    is_there = file is None or file.startswith(sysconfig.get_path("stdlib"))
    return is_there and module.partition(".")[0] in sys.stdlib_module_names
