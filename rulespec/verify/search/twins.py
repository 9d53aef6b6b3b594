"""Running a claim many times over without working anything out twice.

A claim is run for each seat, location and card in each position of a game, and most of what it
works out is the same each time. So a twin is compiled from its source, in which each costly
expression remembers its value by the objects that it reads. `sum(x.count(card) for x in p.fort)`
is then worked out again only for another `card` or another `p.fort`.

That changes no result, since claims and rules have no side effects and positions are immutable.
Even so, a twin is only believed when it finds nothing wrong, and the prover never uses one.
"""

import ast
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import product, starmap
from types import CodeType, FunctionType, MethodType
from typing import Any

from rulespec.core.rules import rule_functions
from rulespec.core.source import Unsupported, definition
from rulespec.symbolic.premises import assume, holds
from rulespec.verify.search.columns import ByColumns, Column, helpers, row_by_row
from rulespec.verify.search.memo import Slot, are_immutable, remembering
from rulespec.verify.search.reads import Paths, bound, copied, names

Function = Callable[..., Any]

_COMPREHENSIONS = ast.GeneratorExp | ast.ListComp
_NOT_COPIED = (
    *(ast.NamedExpr, ast.Lambda, ast.FunctionDef, ast.ClassDef, ast.Global, ast.Try, ast.With),
    *(ast.Import, ast.ImportFrom, ast.MatchMapping),
)
_FEWEST_ROWS = 5
"""Fewer values than this, such as the seats, are quicker taken one at a time."""


class Twins(dict[Any, Function]):
    """By function, its twin. Make a new one if a rule may have been changed.

    The key `function, columns, holds` gives a twin that takes columns, as `ByColumns` describes.
    """

    def __init__(self) -> None:
        self._slots: dict[tuple[object, ...], Slot] = {}
        self._columns: dict[tuple[int, ...], Column] = {}
        self._column = remembering(lambda values: self._one_column(values))
        self._helpers = {"_twins_": self, "_slot_": self._slot, "_for_all_": self._for_all}
        self._helpers |= helpers()

    def always(self, claim: Any, first: tuple[Any, ...], pools: list[Sequence[Any]]) -> bool:
        """Whether a claim holds, or says nothing, for each choice of its further arguments."""
        try:
            if not pools:
                return bool(self[claim, (), True](*first))
            if not all(pools):
                return True
            if len(pools[-1]) < _FEWEST_ROWS:
                return all(starmap(self[claim, (), True], product(*zip(first), *pools)))
            twin = self[claim, (len(first) + len(pools) - 1,), True]
            column = self._column[0](pools[-1])
            return all(starmap(twin, product(*zip(first), *pools[:-1], [column])))
        except Exception:  # Such as a helper's premise, which speaks for one choice only.
            with suppress(Exception):
                return all(starmap(partial(holds, self[claim], *first), product(*pools)))
        return False

    def _one_column(self, values: Sequence[Any]) -> Column:
        """One tuple for the same objects in any order, so that what is known of it is found."""
        if len(self._columns) >= 512:
            self._columns.clear()
        column = tuple(sorted(values, key=id))
        return self._columns.setdefault(tuple(map(id, column)), column)

    def _for_all(self, function: Any, at: int, *arguments: Any) -> bool:
        """Whether a function is seen to be true for each item of the argument at this place."""
        items = arguments[at]
        if type(items) is not tuple or len(items) < _FEWEST_ROWS:
            return False
        if not are_immutable(arguments):
            return False  # An iterator must be left for the loop that follows.
        try:
            twin = self[function, (at,), False]
            return all(twin(*arguments[:at], self._column[0](items), *arguments[at + 1 :]))
        except Exception:
            return False

    def _slot(self, expression: Function, text: str, *globals: object) -> Slot:
        """Functions that have the same expression share its memory."""
        return self._slots.setdefault((text, *map(id, globals)), remembering(expression))

    def __missing__(self, key: Any) -> Function:
        function, columns, holds = key if type(key) is tuple else (key, (), False)
        twin = self._compiled(function, columns, holds)
        if twin is None and columns:
            twin = row_by_row(self[function, (), True] if holds else self[function], columns, holds)
        self[key] = twin or function
        return self[key]

    def _compiled(self, function: Any, columns: tuple[int, ...], holds: bool) -> Function | None:
        if type(function) is FunctionType and not function.__closure__:
            module = str(function.__module__)
            # Each move is new to the rules, so only their answers are worth remembering.
            has_rules = any(each.__module__ == module for each in rule_functions())
            if not has_rules and not module.startswith("rulespec.core."):
                with suppress(Exception):  # It may have no source to copy.
                    maker = _maker(function, function.__code__, columns, holds, (*self._helpers,))
                    twin: Function = FunctionType(maker, function.__globals__)(**self._helpers)
                    return twin
        return None


@lru_cache(maxsize=1024)
def _maker(
    function: FunctionType,
    code: CodeType,
    columns: tuple[int, ...],
    holds: bool,
    helpers: tuple[str, ...],
) -> CodeType:
    """The code of a function that makes a twin."""
    tree = copied(definition(function))
    is_odd = tree.args.vararg or function.__defaults__ or tree.args.kwonlyargs
    if is_odd or any(isinstance(x, _NOT_COPIED) for each in tree.body for x in ast.walk(each)):
        raise Unsupported("unusual parameters, or a statement that binds names or catches errors")
    tree.name, tree.decorator_list, tree.returns = "_twin_", [], None
    for node in ast.walk(tree.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    if columns or holds:
        tree = ByColumns(function, tree, columns, holds).visit(tree)
    rewriting = _Rewriting(function, tree)
    tree.body = [rewriting.visit(each) for each in tree.body]
    module: Any = ast.parse(f"def maker({', '.join(helpers)}): return _twin_")
    module.body[0].body[:0] = [*ast.parse("\n".join(rewriting.shared)).body, tree]
    made = compile(ast.fix_missing_locations(module), code.co_filename, "exec")
    return next(each for each in made.co_consts if isinstance(each, CodeType))


class _Rewriting(ast.NodeTransformer):
    def __init__(self, function: FunctionType, tree: ast.FunctionDef) -> None:
        code = function.__code__
        self.globals, self.bound = function.__globals__, bound(tree)
        self.locals = {*self.bound, *code.co_varnames, *code.co_cellvars}
        self.items: set[str] = set()
        """The variables of comprehensions. What reads one is too small to be worth remembering."""
        self.shared: list[str] = []
        """A line for each remembered expression, which makes it a function of what it reads."""

    def visit_GeneratorExp(self, node: Any) -> Any:
        outer = self.items
        self.items = outer.union(*(names(each.target) for each in node.generators))
        self.generic_visit(node)
        self.items = outer
        return node

    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        return self._remembered(node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        callee = self._global(node.func)
        is_twin = isinstance(node.func, ast.Subscript) and "_twins_" in names(node.func)
        if callee is not assume and (
            is_twin
            or (isinstance(node.func, ast.Attribute) and node.func.attr == "count")
            or isinstance(callee, FunctionType | MethodType | type)
            or any(isinstance(each, _COMPREHENSIONS) for each in node.args)
        ):
            return self._remembered(node)
        return self._inside(node)

    def _at_once(self, node: ast.expr) -> str | None:
        """For `all(f(a, x) for x in items)`, code that tries the items as one column."""
        match node:
            case ast.Call(
                ast.Name("all"),
                [
                    ast.GeneratorExp(
                        ast.Call(ast.Name(f) as callee, arguments, []),
                        [ast.comprehension(ast.Name(x), ast.Name(items), [])],
                    )
                ],
                [],
            ) if isinstance(self._global(callee), FunctionType):
                given = [each.id for each in arguments if isinstance(each, ast.Name)]
                is_builtin = "all" not in self.locals and "all" not in self.globals
                if is_builtin and len(given) == len(arguments) > 1 and given.count(x) == 1:
                    given[at := given.index(x)] = items
                    return f"_for_all_({f}, {at}, {', '.join(given)})"
        return None

    def _loops(self, node: ast.expr) -> bool:
        return not self.items.isdisjoint(names(node))

    def _inside(self, node: ast.expr) -> ast.expr:
        at_once = self._at_once(node)
        self.generic_visit(node)
        if isinstance(node, ast.Call):
            node.func, *node.args = map(self._twin, (node.func, *node.args))
        if at_once:
            return ast.BoolOp(ast.Or(), [ast.parse(at_once, mode="eval").body, node])
        return node

    def _global(self, node: ast.expr) -> object:
        if isinstance(node, ast.Name) and node.id not in self.locals:
            return self.globals.get(node.id)
        return None

    def _twin(self, node: ast.expr) -> ast.expr:
        if isinstance(named := self._global(node), FunctionType) and named is not assume:
            return ast.Subscript(ast.Name("_twins_", ast.Load()), node, ast.Load())
        return node

    def _remembered(self, node: ast.expr) -> ast.expr:
        own = bound(node)
        if self._loops(node) or any(own[name] != self.bound[name] for name in own):
            return self._inside(node)  # In the second case one name has two meanings.
        paths = Paths(self.locals - own.keys())
        text = ast.unparse(paths.visit(node))
        parameters = [name for name, _ in paths.found.values()]
        self.locals |= {*parameters}
        reads = ", ".join(sorted(names(node) - self.locals))
        expression = f"lambda {', '.join(parameters)}: {ast.unparse(self._inside(node))}"
        self.shared.append(f"_slot{len(self.shared)}_ = _slot_({expression}, {text!r}, {reads})")
        slot = ast.Name(f"_slot{len(self.shared) - 1}_", ast.Load())
        callee = ast.Subscript(slot, ast.Constant(0), ast.Load())
        return ast.copy_location(ast.Call(callee, [x for _, x in paths.found.values()], []), node)
