"""Finding what a game computed from a rule when it was imported. No house rule can change that."""

import ast
import inspect
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from rulespec.house_rules.references import References

_NO_DATA = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom


def tables_from(functions: list[Any], play: References) -> Iterator[tuple[Any, str]]:
    """Each of the functions that a table was computed from, with the table's name and place.

    A table is a global that play reads, which holds no way to the function, though the statement
    that made it names one, or names an earlier table.
    """
    statements = [(x, node, _named(node, x)) for x in _modules(play) for node in _statements(x)]
    imported = References(play.game, [named for _, _, named in statements])
    for function in functions:
        leading = imported.leading_to({id(function)})
        tables: set[str] = set()
        for module, node, named in statements:
            if tables & named.keys() or leading & set(map(id, named.values())):
                for name in _changed(node, named):
                    if id(value := named[name]) not in leading:
                        tables.add(name)
                        if name in play.names or (_is_filled(value) and id(value) in play.found):
                            yield function, f"{name} ({module.__file__}: line {node.lineno})"


def _modules(play: References) -> list[ModuleType]:
    """Those in or below the folder of the game's own, in the order that they finished running."""
    file = getattr(sys.modules.get(play.game.module), "__file__", None)
    package = play.game.module.rpartition(".")[0] or play.game.module
    return [
        module
        for name, module in list(sys.modules.items())
        if (own := getattr(module, "__dict__", {}).get("__file__")) and file
        if f"{name}.".startswith(f"{package}.") or Path(own).parent == Path(file).parent
    ]


def _statements(module: ModuleType) -> Iterator[ast.stmt]:
    with suppress(OSError, SyntaxError):
        body = ast.parse(inspect.getsource(module)).body
        yield from (node for node in body if not isinstance(node, _NO_DATA))


def _named(node: ast.AST, module: ModuleType) -> dict[str, Any]:
    """The globals that a statement mentions, in its own module or as `other.name`."""
    named = {}
    for each in ast.walk(node):
        if isinstance(each, ast.Name | ast.Attribute):
            value: Any = module
            for name in ast.unparse(each).split("."):
                if isinstance(value, ModuleType) and name in vars(value):
                    value = named[name] = vars(value)[name]
                else:
                    break
    return {name: x for name, x in named.items() if not isinstance(x, ModuleType)}


def _changed(node: ast.AST, named: dict[str, Any]) -> list[str]:
    """Those that it assigns, and the containers that a loop or a call may fill."""
    parts = list(ast.walk(node))
    stored = {x.id for x in parts if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)}
    may_fill = not (isinstance(node, ast.Assign | ast.AnnAssign) and stored & named.keys())
    return [name for name, x in named.items() if name in stored or (may_fill and _is_filled(x))]


def _is_filled(value: Any) -> bool:
    return isinstance(value, dict | list | set)
