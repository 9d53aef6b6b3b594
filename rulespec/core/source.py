"""The syntax tree of a function, from the text that CPython compiled it from."""

import __future__

import ast
import builtins
import inspect
import linecache
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any
from weakref import WeakKeyDictionary

from rulespec.core.errors import RulespecError

_FUTURE = __future__.annotations.compiler_flag


class Unsupported(RulespecError):
    """Code outside the subset. The interpreter adds the file and line."""


MISSING = object()


def outer_value(function: FunctionType, name: str) -> Any:
    """What a name that is not the function's own stands for, or `MISSING`."""
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or ()))
    if name not in cells:
        return function.__globals__.get(name, getattr(builtins, name, MISSING))
    try:
        return cells[name].cell_contents
    except ValueError:
        return MISSING


def definition(function: FunctionType) -> ast.FunctionDef:
    """The `def` that compiles to the very code that the function runs."""
    known = _found.get(function)
    if known is None or known[0] is not function.__code__:
        known = _found[function] = function.__code__, _find(function)
    return known[1]


_found: WeakKeyDictionary[FunctionType, tuple[CodeType, ast.FunctionDef]] = WeakKeyDictionary()


def _find(function: FunctionType) -> ast.FunctionDef:
    code = function.__code__
    if code.co_flags & (inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR):
        raise Unsupported(f"{code.co_name}, a generator function")
    if code.co_name == "<lambda>":
        raise Unsupported("a lambda")
    for _ in range(2):
        text = "".join(linecache.getlines(code.co_filename))
        with suppress(SyntaxError):
            if node := _node(text, function):
                return node
        # After a reload, the text that linecache remembers is the old one.
        linecache.checkcache(code.co_filename)
    if not text:
        raise Unsupported(f"{code.co_name}, which has no source in a file or a notebook cell")
    raise Unsupported(f"{code.co_name}, whose file has changed since it was imported")


def _node(text: str, function: FunctionType) -> ast.FunctionDef | None:
    code = function.__code__
    for statement in _parsed(text).body:
        if _first_line(statement) <= code.co_firstlineno <= (statement.end_lineno or 0):
            for node in ast.walk(statement):
                if (
                    isinstance(node, ast.FunctionDef)
                    and _first_line(node) == code.co_firstlineno
                    and any(code in each for each in _compilations(text, statement, function))
                ):
                    return node
    return None


def _compilations(text: str, statement: ast.stmt, function: Any) -> Iterator[list[CodeType]]:
    """The same text gives different code as part of a notebook, of a module or of a test."""
    code = function.__code__
    flags = code.co_flags & _FUTURE
    yield _compiled(ast.Module([statement], []), flags)
    yield _compiled(_parsed(text), flags)
    if pytest := function.__globals__.get("@pytest_ar"):
        tree, loader = ast.parse(text), function.__globals__["__loader__"]
        pytest.rewrite_asserts(tree, text.encode(), code.co_filename, loader.config)
        yield _compiled(tree, flags)


def _first_line(node: ast.stmt) -> int:
    return min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", ()))])


_parsed = lru_cache(maxsize=256)(ast.parse)


@lru_cache(maxsize=64)
def _compiled(tree: ast.Module, flags: int) -> list[CodeType]:
    flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    found = [compile(tree, "<source>", "exec", flags, dont_inherit=True)]
    for code in found:
        found += [each for each in code.co_consts if isinstance(each, CodeType)]
    return found
