"""Rewriting a function's syntax so that it works with the values of `nearness`.

The copy gives the same answers, but it also works out the branches that were not taken: it goes on
past an early `return`, and tries every operand of `and` and `or`. Its helpers are the attributes of
`NEAR`, which is the module `nearness`, and of `GRADER`.
"""

import ast
from copy import deepcopy
from typing import Any

from rulespec.core.source import Unsupported

NEAR, GRADER, _EXITS, _BRANCH = "_near_", "_grader_", "_exits_", "_branch_"

# Running these on a branch that was not taken might never end, or might change something.
_UNSAFE = (
    *(ast.While, ast.With, ast.Global, ast.Nonlocal, ast.Delete, ast.ClassDef),
    *(ast.Yield, ast.YieldFrom, ast.Await, ast.AsyncFunctionDef),
)
_COMPARISONS = {
    ast.Eq: ("equal", False, False),
    ast.NotEq: ("equal", False, True),
    ast.Lt: ("less", False, False),
    ast.Gt: ("less", True, False),
    ast.LtE: ("at_most", False, False),
    ast.GtE: ("at_most", True, False),
    ast.Is: ("identical", False, False),
    ast.IsNot: ("identical", False, True),
    ast.In: ("contained", False, False),
    ast.NotIn: ("contained", False, True),
}
"""The function for each, whether its operands change places, and whether it is negated."""


def rewritten(definition: ast.FunctionDef, free: tuple[str, ...], is_claim: bool) -> ast.Module:
    """A module that defines `make`. Given the two helpers and the free names, it gives the copy.

    The copy of a claim has each of its conditions weighed.
    """
    for node in ast.walk(definition):
        if isinstance(node, _UNSAFE):
            raise Unsupported(type(node).__name__)
    function = deepcopy(definition)
    function.name, function.decorator_list, function.returns = "_graded_", [], None
    function.args.defaults = []
    function.args.kw_defaults = [None] * len(function.args.kwonlyargs)
    for each in ast.walk(function.args):
        if isinstance(each, ast.arg):
            each.annotation = None
    make = _define(
        "make",
        [NEAR, GRADER, *free],
        [_Rewriter(definition.name if is_claim else None).visit(function)],
    )
    make.body.append(ast.Return(_name(function.name)))
    return ast.fix_missing_locations(ast.Module([make], []))


def _name(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _of(holder: str, name: str) -> ast.expr:
    return ast.Attribute(_name(holder), name, ast.Load())


def _near(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(_of(NEAR, name), list(arguments), [])


def _grader(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(_of(GRADER, name), list(arguments), [])


def _parameters(names: list[str]) -> ast.arguments:
    return ast.arguments([], [ast.arg(each) for each in names], None, [], [], None, [])


def _later(value: ast.expr) -> ast.expr:
    return ast.Lambda(_parameters([]), value)


def _define(name: str, parameters: list[str], body: list[ast.stmt]) -> ast.FunctionDef:
    made = ast.parse(f"def {name}(): pass").body[0]
    assert isinstance(made, ast.FunctionDef)
    made.args, made.body = _parameters(parameters), body
    return made


def _has(kinds: Any, *nodes: ast.AST) -> bool:
    return any(isinstance(each, kinds) for node in nodes for each in ast.walk(node))


def _size(*nodes: ast.AST) -> ast.expr:
    """How much work running them once is."""
    costly = ast.Call | ast.Compare | ast.BoolOp | ast.IfExp | ast.If | ast.BinOp
    return ast.Constant(1 + sum(isinstance(x, costly) for node in nodes for x in ast.walk(node)))


def _always_returns(body: list[ast.stmt]) -> bool:
    match body[-1:]:
        case [ast.Return()]:
            return not _has(ast.Break | ast.Continue, *body)
        case [ast.If(_, then, otherwise)]:
            return _always_returns(then) and _always_returns(otherwise)
    return False


def _without_continue(body: list[ast.stmt]) -> list[ast.stmt]:
    """A loop's body, with what follows `if ...: continue` put under the opposite condition."""
    for index, statement in enumerate(body[:-1]):
        match statement:
            case ast.If(test, [ast.Continue()], []):
                rest = _without_continue(body[index + 1 :])
                return [*body[:index], ast.If(ast.UnaryOp(ast.Not(), test), rest, [])]
    return body


class _Rewriter(ast.NodeTransformer):
    def __init__(self, claim: str | None) -> None:
        self._claim, self._conditions = claim, 0

    def _weighed(self, node: ast.expr) -> ast.expr:
        """Unless its parts are weighed already."""
        made: ast.expr = self.visit(node)
        if self._claim is None or isinstance(node, ast.BoolOp | ast.UnaryOp | ast.Constant):
            return made
        self._conditions += 1
        return _grader("weighed", ast.Constant(f"{self._claim} {self._conditions}"), made)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        pay = ast.Expr(_grader("pay", _size(node)))
        body = [*self._block(node.body), *self._block([ast.Return(None)])]
        failed = ast.Return(_near("returned", _name(_EXITS), _of(NEAR, "FAILED")))
        handler = ast.ExceptHandler(_name("Exception"), None, [failed])
        begin = ast.Assign([ast.Name(_EXITS, ast.Store())], ast.List([], ast.Load()))
        node.body = [pay, begin, ast.Try(body, [handler], [], [])]
        return node

    def _block(self, body: list[ast.stmt]) -> list[ast.stmt]:
        made: list[ast.stmt] = []
        for statement in body:
            found = self.visit(statement)
            made += found if isinstance(found, list) else [found]
        return made

    def visit_Return(self, node: ast.Return) -> ast.AST:
        value = self._weighed(node.value) if node.value else ast.Constant(None)
        return ast.Return(_near("returned", _name(_EXITS), value))

    def visit_If(self, node: ast.If) -> Any:
        match node:
            case ast.If(test, [ast.If(inner, body, [])], []):
                return self.visit(ast.If(ast.BoolOp(ast.And(), [test, inner]), body, []))
            case ast.If(test, [ast.AugAssign(ast.Name() as name, ast.Add() | ast.Sub(), more)], []):
                if isinstance(more, ast.Constant) and type(more.value) is int:
                    step = _near("chosen", self._test(test), more, ast.Constant(0))
                    return ast.AugAssign(name, node.body[0].op, step)  # type: ignore[attr-defined]
        test = self._test(node.test)
        if not _always_returns(node.body):
            return ast.If(test, self._block(node.body), self._block(node.orelse))
        before: list[ast.stmt] = []
        match node.body:
            case [ast.Return(ast.Constant() as constant)]:
                value = self.visit(constant)
            case [ast.Return(ast.expr() as result)]:
                value = _near("attempt", _later(self._weighed(result)))
            case _:
                before = [self.visit(_define(_BRANCH, [], node.body))]
                value = _near("attempt", _name(_BRANCH))
        note = ast.Call(_of(_EXITS, "append"), [ast.Tuple([test, value], ast.Load())], [])
        return [*before, ast.Expr(note), *self._block(node.orelse)]

    def visit_For(self, node: ast.For) -> ast.AST:
        items = _grader("each", self.visit(node.iter), _size(*node.body))
        body = self._block(_without_continue(node.body))
        return ast.For(node.target, items, body, self._block(node.orelse))

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return ast.Assign([node.target], self.visit(node.value)) if node.value else ast.Pass()

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        return ast.match_case(node.pattern, node.guard, self._block(node.body))

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        if type(node.value) is not bool:
            return node
        truths = _of(NEAR, "TRUE" if node.value else "FALSE")
        return ast.Subscript(truths, _of(NEAR, "NEVER"), ast.Load())

    def _test(self, node: ast.expr) -> ast.expr:
        """An expression of which only the truth matters."""
        if isinstance(node, ast.BoolOp) and not _has(ast.NamedExpr, *node.values[1:]):
            return self._joined(node, [self._test(each) for each in node.values])
        is_truth = isinstance(node, ast.Compare)
        made = self._weighed(node)
        return made if is_truth else _near("truth", made)

    def _joined(self, node: ast.BoolOp, values: list[ast.expr]) -> ast.expr:
        name = "conjunction" if isinstance(node.op, ast.And) else "disjunction"
        made = values[0]
        for each in values[1:]:
            made = _near(name, made, _later(each))
        return made

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        if _has(ast.NamedExpr, *node.values[1:]):
            return self.generic_visit(node)
        last = node.values[-1]
        if isinstance(last, ast.Compare) and isinstance(node.op, ast.And):
            return self._test(node)
        return self._joined(node, [self._weighed(each) for each in node.values])

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        if isinstance(node.op, ast.Not):
            return _near("negated", self._test(node.operand))
        return self.generic_visit(node)

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        if _has(ast.NamedExpr, node.body, node.orelse):
            return self.generic_visit(node)
        branches = (_later(self.visit(each)) for each in (node.body, node.orelse))
        return _near("either", self._test(node.test), *branches)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        operands = [node.left, *node.comparators]
        if len(node.ops) > 1:
            pairs = zip(node.ops, operands, operands[1:])
            links: list[ast.expr] = [ast.Compare(deepcopy(a), [op], [b]) for op, a, b in pairs]
            return self._test(ast.BoolOp(ast.And(), links))
        name, is_swapped, is_negated = _COMPARISONS[type(node.ops[0])]
        sides = [x if isinstance(x, ast.Constant) else self.visit(x) for x in operands]
        made = _near(name, *(sides[::-1] if is_swapped else sides))
        return _near("negated", made) if is_negated else made

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(ast.Name("any" | "all"), [ast.GeneratorExp() | ast.ListComp() as items]):
                arguments = [self._comprehension(items, is_test=True)]
            case ast.Call(ast.Name("assume"), [premise]):
                arguments = [self._test(premise)]
            case _:
                arguments = [self.visit(each) for each in node.args]
        keywords = [self.visit(each) for each in node.keywords]
        return ast.Call(_grader("callee", self.visit(node.func)), arguments, keywords)

    def _comprehension(self, node: Any, is_test: bool = False) -> ast.expr:
        claim, self._claim = self._claim, None  # It is weighed as a whole.
        made = self._items(node, is_test)
        self._claim = claim
        return made

    def _items(self, node: Any, is_test: bool) -> ast.expr:
        size = _size(node)
        is_plain = isinstance(node, ast.SetComp | ast.DictComp) or _has(ast.NamedExpr, node)
        filters = [] if is_plain else node.generators[-1].ifs
        if filters:
            node.generators[-1].ifs = []
        element = self._test(node.elt) if is_test else None
        if element:
            node.elt = ast.Constant(None)
        self.generic_visit(node)
        for each in node.generators:
            each.iter = _grader("each", each.iter, size)
        if element:
            node.elt = element
        if not filters:
            return node  # type: ignore[no-any-return]
        test = self._test(ast.BoolOp(ast.And(), filters) if filters[1:] else filters[0])
        is_safe = isinstance(node.elt, ast.Name | ast.Constant)
        value = node.elt if is_safe else _near("attempt", _later(node.elt))
        return _near("kept", ast.ListComp(ast.Tuple([test, value], ast.Load()), node.generators))

    visit_GeneratorExp = visit_ListComp = visit_SetComp = visit_DictComp = _comprehension
