"""Noticing that a function, or anything that it can reach by name, has been replaced."""

from collections.abc import Callable, Iterator
from enum import Enum, EnumType
from operator import attrgetter, itemgetter
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType, UnionType
from typing import Any

import attrs

_LASTING = (int, float, str, bytes, range, Enum, EnumType, UnionType, type(None))
_CODE = attrgetter("__code__")


class Watch:
    """The code, globals and closures behind a function, as they are now."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.is_steady = True
        """False if it reaches something that could change unseen, such as a list."""
        self._seen: dict[int, object] = {}
        self._functions: list[FunctionType] = []
        self._cells: list[Any] = []
        self._names: dict[int, tuple[dict[str, Any], set[str]]] = {}
        self._visit(function, set())
        # One name twice, so that there is always a tuple, whose items are compared by `is` first.
        getters = [(itemgetter(*names, min(names)), scope) for scope, names in self._names.values()]
        self._globals = [(get, scope, get(scope)) for get, scope in getters]
        self._codes = list(map(_CODE, self._functions))
        self._contents = list(map(_contents, self._cells))

    def is_unchanged(self) -> bool:
        try:
            for get, scope, values in self._globals:
                if get(scope) != values:
                    return False
        except KeyError:
            return False
        if self._cells and list(map(_contents, self._cells)) != self._contents:
            return False
        return list(map(_CODE, self._functions)) == self._codes

    def _visit(self, value: Any, names: set[str]) -> None:
        """`names` are those in the code that reached the value: any may be a module's attribute."""
        if isinstance(value, ModuleType):
            self._visit_names(vars(value), names)
        elif isinstance(value, _LASTING) or id(value) in self._seen:
            return
        self._seen[id(value)] = value
        if isinstance(value, FunctionType):
            self._functions.append(value)
            self._cells += value.__closure__ or ()
            names = set(_names_in(value.__code__))
            self._visit_names(value.__globals__, names)
            defaults = (*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values())
            self._visit((*defaults, *map(_contents, value.__closure__ or ())), names)
        elif isinstance(value, tuple | frozenset):
            for item in value:
                self._visit(item, names)
        elif attrs.has(type(value)) and type(value).__setattr__.__name__ == "_frozen_setattrs":
            self._visit(attrs.astuple(value, recurse=False), names)
        elif isinstance(value, BuiltinFunctionType):
            self.is_steady &= value.__module__ in ("builtins", "math")
        elif not isinstance(value, ModuleType):
            self.is_steady &= isinstance(value, type) and attrs.has(value)

    def _visit_names(self, scope: dict[str, Any], names: set[str]) -> None:
        for name in names & scope.keys():
            watched = self._names.setdefault(id(scope), (scope, set()))[1]
            if name not in watched:
                watched.add(name)
                self._visit(scope[name], names)
            elif isinstance(module := scope[name], ModuleType):
                self._visit_names(vars(module), names - {name})


def _contents(cell: Any) -> object:
    try:
        return cell.cell_contents
    except ValueError:
        return None


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)
