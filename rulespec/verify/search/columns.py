"""Rewriting a function to run once for all the values of some of its parameters.

Such a parameter is given a column: a tuple with an item for each row. What is worked out from a
column is a column too, and all the rest is worked out once. Counting, adding and comparing take
whole columns, and any other expression that reads one is run row by row.

The rewritten function evaluates all that the real one would in any row, and perhaps more. So if it
raises no error, its answer is the real function's in every row.
"""

import ast
import operator
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from types import FunctionType
from typing import Any

from attrs import frozen

from rulespec.core.source import Unsupported, outer_value
from rulespec.symbolic.premises import assume
from rulespec.verify.search.memo import are_immutable, remembering
from rulespec.verify.search.reads import Paths, bound, copied, names

Column = tuple[Any, ...]

_OPERATORS: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def rows(shared: tuple[Any, ...], results: Iterable[Any]) -> Column:
    """The results as a column, unless one row could have changed what the next one reads."""
    column = tuple(results)
    if not are_immutable(shared + column):
        raise Unsupported("a list, an iterator or the like, which rows cannot share")
    return column


def row_by_row(function: Any, columns: Sequence[int], holds: bool) -> Callable[..., Any]:
    """What stands in for a function that cannot be rewritten."""

    def run(*arguments: Any) -> Any:
        spread = [x if at in columns else repeat(x) for at, x in enumerate(arguments)]
        column = rows(arguments, map(function, *spread))
        return all(column) if holds else column

    return run


def _sums(columns: list[Column], like: Column) -> Column:
    return tuple(map(sum, zip(*columns))) if columns else (0,) * len(like)


@frozen
class _Index:
    places: dict[Any, int]


_INDEX = remembering(lambda column: _Index({each: at for at, each in enumerate(column)}))


def _counts(items: Any, column: Column) -> Column:
    places, counts = _INDEX[0](column).places, [0] * (len(column) + 1)
    if type(items) is not tuple:
        raise Unsupported("counting in something other than a tuple")
    if len(places) < len(column):  # Some rows are equal.
        return tuple(map(items.count, column))
    for place in map(places.get, items, repeat(-1)):
        counts[place] += 1
    return tuple(counts[:-1])


def _pairwise(operate: Callable[[Any, Any], Any]) -> Callable[[Column, Column], Column]:
    return lambda left, right: tuple(map(operate, left, right))


def helpers() -> dict[str, Any]:
    """What rewritten code calls, besides `_twins_`. Those that remember are in slots."""
    remembered = {f"_{node.__name__}_": _pairwise(each) for node, each in _OPERATORS.items()} | {
        "_counts_": _counts,
        "_spread_": lambda value, like: rows((), [value]) * len(like),
        "_if_": lambda tests, yes, no: rows((), [yes if each else no for each in tests]),
        "_and_": lambda tests, then: rows((), [each and then for each in tests]),
    }
    plain = {"_rows_": rows, "_sums_": _sums, "_all_": all, "_zip_": zip}
    return plain | {name: remembering(each) for name, each in remembered.items()}


def _code(text: str, *parts: ast.AST) -> ast.expr:
    return ast.parse(text.format(*(f"({ast.unparse(x)})" for x in parts)), mode="eval").body


class ByColumns(ast.NodeTransformer):
    """`columns` are the places of those parameters. Raises if a column would decide a branch.

    The function then returns a column. With `holds` it only says whether each row's result is
    true, and a premise of its own that fails counts as true.
    """

    def __init__(
        self, function: FunctionType, tree: ast.FunctionDef, columns: Sequence[int], holds: bool
    ) -> None:
        self._function, self._holds, self._bound = function, holds, bound(tree)
        given = [(*tree.args.posonlyargs, *tree.args.args)[at].arg for at in columns]
        self._like, self._columns, self._rows = given[:1], {*given}, 0
        assignments = [each for each in ast.walk(tree) if isinstance(each, ast.Assign)]
        for each in assignments * len(assignments) if given else ():
            if self._varies(each.value):
                self._columns |= names(each.targets[0])
        if any(self._bound[name] > 1 for name in self._columns):
            raise Unsupported("a name that is not always the same column")

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in self._columns:
            raise Unsupported("a column outside an assignment or a result")
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        match self.generic_visit(node):
            case ast.Expr(ast.Call(callee, [premise], [])) if self._global(callee) is assume:
                if self._holds and not isinstance(premise, ast.Starred):
                    return ast.If(_code("not {}", premise), [ast.Return(ast.Constant(True))], [])
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        match node:
            case ast.Assign([ast.Name()], value) if self._varies(value):
                node.value = self._column(value)
                return node
        return self.generic_visit(node)

    def visit_Return(self, node: ast.Return) -> ast.AST:
        value = node.value or ast.Constant(None)
        return ast.Return(self._every(value) if self._holds else self._column(value))

    def _every(self, node: ast.expr) -> ast.expr:
        """Whether it is true in every row."""
        match node:
            case _ if not self._varies(node):
                return node
            case ast.BoolOp(ast.And(), values):
                return ast.BoolOp(ast.And(), [*map(self._every, values)])
            case ast.IfExp(test, body, orelse) if not self._varies(test):
                return ast.IfExp(test, self._every(body), self._every(orelse))
            case ast.Call(_, [ast.GeneratorExp(item, loops)]) if self._folds(node, all):
                return _code("_all_({})", ast.GeneratorExp(self._every(item), loops))
        return self._call(node, True) or _code("_all_({})", self._column(node))

    def _column(self, node: ast.expr) -> ast.expr:
        match node:
            case _ if not self._varies(node):
                return _code(f"_spread_[0]({{}}, {self._like[0]})", node)
            case ast.Name():
                return node
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if (
                type(op) in _OPERATORS
            ):
                sides = map(self._column, (left, right))
                return _code(f"_{type(op).__name__}_[0]({{}}, {{}})", *sides)
            case ast.IfExp(test, yes, no) if not (self._varies(yes) or self._varies(no)):
                return _code(
                    "_if_[0]({}, {}, {})", self._column(test), *map(self._early, (yes, no))
                )
            case ast.BoolOp(ast.And(), [test, then]) if not self._varies(then):
                return _code("_and_[0]({}, {})", self._column(test), self._early(then))
            case ast.Call(ast.Attribute(items, "count"), [item], []) if not (
                self._varies(items) or isinstance(item, ast.Starred)
            ):
                return _code("_counts_[0]({}, {})", items, self._column(item))
            case ast.Call(_, [ast.GeneratorExp(item, loops)]) if self._folds(node, sum):
                each = ast.ListComp(self._column(item), loops)
                return _code(f"_sums_({{}}, {self._like[0]})", each)
        return self._call(node, False) or self._row_by_row(node)

    def _call(self, node: ast.expr, holds: bool) -> ast.expr | None:
        match node:
            case ast.Call(callee, arguments, []) if type(self._global(callee)) is FunctionType:
                if not any(isinstance(each, ast.Starred) for each in arguments):
                    columns = tuple(at for at, each in enumerate(arguments) if self._varies(each))
                    given = [self._column(x) if self._varies(x) else x for x in arguments]
                    return ast.Call(_code(f"_twins_[{{}}, {columns}, {holds}]", callee), given, [])
        return None

    def _early(self, node: ast.expr) -> ast.expr:
        """It is worked out though no row may need it, so it must not use an iterator up."""
        if isinstance(node, ast.Constant | ast.Name | ast.Attribute):
            return node
        return _code("_rows_({}, [{}])[0]", self._shared(node), node)

    def _shared(self, node: ast.expr) -> ast.expr:
        """A tuple of what it reads, other than columns."""
        paths = Paths(self._bound.keys() - bound(node).keys() - self._columns)
        paths.visit(copied(node))
        return ast.Tuple([path for _, path in paths.found.values()], ast.Load())

    def _row_by_row(self, node: ast.expr) -> ast.expr:
        self._rows += 1
        items = {name: f"_{name}{self._rows}_" for name in sorted(names(node) & self._columns)}
        shared = self._shared(node)
        for each in ast.walk(node):
            if isinstance(each, ast.Name):
                each.id = items.get(each.id, each.id)
        loop = f"for {', '.join(items.values())}, in _zip_({', '.join(items)})"
        return _code(f"_rows_({{}}, [{{}} {loop}])", shared, node)

    def _folds(self, node: Any, fold: object) -> bool:
        """Whether it is `fold(... for ...)`, over the same items in every row."""
        loops = node.args[0].generators
        return self._global(node.func) is fold and not (
            node.keywords or any(map(self._varies, loops))
        )

    def _varies(self, node: ast.AST) -> bool:
        return not self._columns.isdisjoint(names(node))

    def _global(self, node: ast.expr) -> object:
        is_global = isinstance(node, ast.Name) and node.id not in self._bound
        return outer_value(self._function, node.id) if is_global else None  # type: ignore[attr-defined]
