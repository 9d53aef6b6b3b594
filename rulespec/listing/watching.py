"""Noticing that a function, or anything that it can reach by name, has been replaced."""

from collections.abc import Callable, Iterator
from enum import Enum, EnumType
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType, UnionType
from typing import Any

import attrs

_LASTING = (int, float, str, bytes, range, Enum, EnumType, UnionType, type(None))


class Watch:
    """The code, globals and closures behind a function, as they are now."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.is_steady = True
        """False if it reaches something that could change unseen, such as a list."""
        self._seen: dict[int, object] = {}
        self._held: dict[str, Any] = {"contents": _contents}
        self._watched: dict[int, tuple[dict[str, Any], set[str]]] = {}
        """For each scope, the expressions in it whose values must stay the same."""
        self._visit(function, set())
        readers = (eval(f"lambda: ({', '.join(x)},)", scope) for scope, x in self._watched.values())
        self._readings = [(read, read()) for read in readers]

    def is_unchanged(self) -> bool:
        try:
            for read, values in self._readings:
                if read() != values:
                    return False
        except NameError:
            return False
        return True

    def _hold(self, value: object, expression: str) -> None:
        self._held[name := f"x{len(self._held)}"] = value
        self._watched.setdefault(0, (self._held, set()))[1].add(expression.format(name))

    def _visit(self, value: Any, names: set[str]) -> None:
        """`names` are those in the code that reached the value: any may be a module's attribute."""
        if isinstance(value, ModuleType):
            self._visit_names(vars(value), names)
        elif isinstance(value, _LASTING) or id(value) in self._seen:
            return
        self._seen[id(value)] = value
        if isinstance(value, FunctionType):
            self._hold(value, "{}.__code__")
            for cell in value.__closure__ or ():
                self._hold(cell, "contents({})")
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
            watched = self._watched.setdefault(id(scope), (scope, set()))[1]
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
    yield from filter(str.isidentifier, code.co_names)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)
