"""Copying what leads to a replaced function, so that the copy leads to its replacement.

A copied function has the very same code, and globals of its own. So CPython, the tracer and the
prover treat it as they treat the original, which is never changed.
"""

from collections.abc import Callable, Mapping
from copy import copy
from functools import lru_cache, partial
from threading import RLock
from types import CellType, FunctionType, MappingProxyType, MethodType, ModuleType, SimpleNamespace
from typing import Any, TypeVar

from rulespec.contract.game import AnyGame
from rulespec.core.errors import InvalidInput
from rulespec.core.rules import carry_rules, rules_of
from rulespec.house_rules.references import CACHED, References, closure_values

T = TypeVar("T")
Function = Callable[..., Any]


def twin(function: Any, space: dict[str, Any] | None = None, cells: Any = None) -> FunctionType:
    """Another function that runs the same code and carries the same rules."""
    space = function.__globals__ if space is None else space
    defaults, cells = function.__defaults__, cells or function.__closure__
    made = FunctionType(function.__code__, space, function.__name__, defaults, cells)
    for name in ("__qualname__", "__module__", "__doc__", "__annotations__", "__kwdefaults__"):
        setattr(made, name, getattr(function, name))
    vars(made).update(vars(function))
    carry_rules(made, rules_of(function))
    return made


class Rebinding:
    """Translates anything that uses a game into its like under some replacements."""

    def __init__(self, game: AnyGame, replacements: Mapping[Function, Function]) -> None:
        self.game = game
        self._replacements = replacements
        self._kept: dict[int, tuple[Any, Any]] = {}
        """By its id, each original with its copy."""
        self._lock = RLock()

    def __call__(self, value: T, keep: bool = False) -> T:
        """The value itself if it does not lead to the game or a replaced function, or a copy.

        A copy sees global names as they are now. With `keep`, later calls give the same copies.
        """
        with self._lock:
            copier = _Copier(self.game, self._replacements, dict(self._kept), value)
            made: T = copier.copy(value)
            copier.finish()
            if keep:
                # A module's copy translates only the names that this value's code has.
                copies = copier.copies.items()
                self._kept = {k: v for k, v in copies if not isinstance(v[0], ModuleType)}
            return made


class _Copier:
    def __init__(
        self,
        game: AnyGame,
        replacements: Mapping[Function, Function],
        copies: dict[int, tuple[Any, Any]],
        root: Any,
    ) -> None:
        self.copies = copies
        self._replacements = {id(old): new for old, new in replacements.items()}
        known = {*copies, *self._replacements}
        new = list(replacements.values())
        self._references = References(game, (root, new), lambda each: id(each) in known)
        goals = {id(game), *map(id, new), *known}
        self._affected = self._references.leading_to(goals)
        self._spaces: dict[int, dict[str, Any]] = {}
        self._unfinished: list[tuple[FunctionType, FunctionType]] = []

    def copy(self, value: Any) -> Any:
        if id(value) in self._replacements:
            return self.copy(self._replacements[id(value)])
        if id(value) not in self._affected:
            return value
        if id(value) not in self.copies:
            self.copies.setdefault(id(value), (value, self._made_from(value)))
        return self.copies[id(value)][1]

    def _made_from(self, value: Any) -> Any:
        kind = type(value)
        if kind is FunctionType:
            space = self._spaces.setdefault(id(value.__globals__), dict(value.__globals__))
            made = twin(value, space, tuple(CellType() for _ in value.__closure__ or ()))
            self._unfinished.append((value, made))
            return made
        if kind is MethodType:
            return MethodType(self.copy(value.__func__), self.copy(value.__self__))
        if kind is partial:
            return partial(
                self.copy(value.func), *self.copy(value.args), **self.copy(value.keywords)
            )
        if kind is CACHED:
            return lru_cache(**value.cache_parameters())(self.copy(value.__wrapped__))
        if kind in (tuple, list, set, frozenset):
            return kind(map(self.copy, value))
        if kind in (dict, MappingProxyType):
            return kind({self.copy(key): self.copy(each) for key, each in value.items()})
        if isinstance(value, type) or id(kind) in self._affected:
            raise self._out_of_reach(value if isinstance(value, type) else kind)
        if isinstance(value, tuple) and hasattr(kind, "_make"):
            return kind._make(map(self.copy, value))
        return self._holder_like(value)

    def _holder_like(self, value: Any) -> Any:
        """A module or an instance. It is noted before it is filled, since it may hold itself."""
        kind: Any = type(value)
        if isinstance(value, ModuleType):
            made = ModuleType(value.__name__)
            vars(made).update(vars(value))
        elif kind.__new__ in (object.__new__, SimpleNamespace.__new__):
            made = kind.__new__(kind)
        else:
            raise InvalidInput(f"house rules cannot reach a rule that a {kind.__name__} holds")
        self.copies[id(value)] = value, made
        for name, each in self._references.attributes(value).items():
            object.__setattr__(made, name, self.copy(each))
        return made

    def _out_of_reach(self, cls: type) -> InvalidInput:
        members = (each for base in cls.__mro__ for each in vars(base).items())
        name = next(name for name, member in members if id(member) in self._affected)
        return InvalidInput(
            f"house rules cannot reach inside a class, and {cls.__name__}.{name} uses the game "
            "or a replaced rule: make it a plain function"
        )

    def finish(self) -> None:
        """Fill in the functions. That is left until last, since they refer to each other."""
        while self._unfinished:
            old, new = self._unfinished.pop()
            for name, each in self._references.global_values(old).items():
                new.__globals__[name] = self._for_a_function(each)
            cells = dict(zip(old.__code__.co_freevars, new.__closure__ or ()))
            for name, each in closure_values(old).items():
                cells[name].cell_contents = self._for_a_function(each)
            new.__defaults__ = tuple(map(self._for_a_function, old.__defaults__ or ())) or None
            named = (old.__kwdefaults__ or {}).items()
            new.__kwdefaults__ = {name: self._for_a_function(x) for name, x in named} or None

    def _for_a_function(self, value: Any) -> Any:
        # A copy that writes to a dictionary must not write to the standard game's.
        if isinstance(value, dict | list | set) and id(value) not in self._affected:
            return self.copies.setdefault(id(value), (value, copy(value)))[1]
        return self.copy(value)
