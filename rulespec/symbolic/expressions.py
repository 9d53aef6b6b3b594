"""Evaluating expressions."""

from __future__ import annotations

import ast
import inspect
import re
from collections.abc import Callable
from functools import cache, lru_cache
from types import FunctionType, MethodType, ModuleType
from typing import Any

import attrs

from rulespec.symbolic import iteration, operators
from rulespec.symbolic.calls import Caller
from rulespec.symbolic.comparisons import as_number, equal, identical, precedes, truth
from rulespec.symbolic.folds import remembering
from rulespec.symbolic.integers import same_number, subtract
from rulespec.symbolic.iteration import Generator, Step, iterable
from rulespec.symbolic.paths import Path, goes_wrong
from rulespec.symbolic.premises import assume, holds
from rulespec.symbolic.primitives import METHODS, PRIMITIVES, construct, contains
from rulespec.symbolic.refusals import OutsideSubset
from rulespec.symbolic.terms import Bool, Term, any_of, both, negate
from rulespec.symbolic.values import (
    Choice,
    Unsupported,
    Value,
    branch,
    capacity_of,
    item_at,
    length_of,
    select,
)


@cache
def _handler(kind: str) -> str:
    return f"on_{kind}"


@cache
def _accepts(primitive: Callable[..., Value], arguments: int, *keywords: str) -> bool:
    try:
        inspect.signature(primitive).bind(None, *range(arguments), **dict.fromkeys(keywords))
    except TypeError:
        return False
    return True


UNBOUND = object()
_CONSUMERS = (tuple, any, all, sum, min, max)


class Scope(Path):
    """The local names of one call, on a path."""

    def __init__(self, interpreter: Caller, function: FunctionType) -> None:
        super().__init__()
        self.interpreter = interpreter
        self.function = function
        code = function.__code__
        self.names: dict[str, Value] = dict.fromkeys(code.co_varnames + code.co_cellvars, UNBOUND)

    def visit(self, node: ast.expr | ast.stmt | ast.pattern, *arguments: Value) -> Value:
        try:
            handler = getattr(self, _handler(type(node).__name__), None)
            if handler is None:
                raise Unsupported(f"'{ast.unparse(node).splitlines()[0]}'")
            return handler(node, *arguments)
        except Unsupported as error:
            raise OutsideSubset.at(self.function.__code__, node.lineno, str(error)) from None
        except OutsideSubset as error:
            raise error.called_from(self.function.__code__, node.lineno) from None

    def on_Constant(self, node: ast.Constant) -> Value:
        return operators.immutable(node.value, repr(node.value))

    def on_Name(self, node: ast.Name) -> Value:
        if node.id not in self.names:
            return self.interpreter.outer_name(self.function, self._as_written(node.id))
        value = self.names[node.id]
        if type(value) is Choice and any(each is UNBOUND for _, each in value.options):
            self.raises(any_of(guard for guard, each in value.options if each is UNBOUND))
            return select(option for option in value.options if option[1] is not UNBOUND)
        return self.raises() if value is UNBOUND else value

    def _as_written(self, name: str) -> str:
        is_private = name.startswith("__") and not name.endswith("__")
        if is_private and "." in re.sub(r"\w+\.<locals>\.", "", self.function.__code__.co_qualname):
            raise Unsupported(f"{name!r} inside a class, where Python renames it")
        return name

    def on_Tuple(self, node: ast.Tuple) -> Value:
        return tuple(self._spread(node.elts))

    def _spread(self, nodes: list[ast.expr]) -> list[Value]:
        values: list[Value] = []
        for node in nodes:
            if not isinstance(node, ast.Starred):
                values.append(self.visit(node))
            elif type(items := self.visit(node.value)) is tuple:
                values += items
            else:
                raise Unsupported("* on a tuple whose length is not fixed")
        return values

    def on_Attribute(self, node: ast.Attribute) -> Value:
        return operators.attribute(self, self.visit(node.value), self._as_written(node.attr))

    def on_Subscript(self, node: ast.Subscript) -> Value:
        value, index = self.visit(node.value), node.slice
        if not isinstance(index, ast.Slice):
            return operators.item(self, value, self.visit(index))
        if index.step is not None:
            raise Unsupported("a slice with a step")
        ends = [None if end is None else self.visit(end) for end in (index.lower, index.upper)]
        return operators.section(self, value, *ends)

    def on_BinOp(self, node: ast.BinOp) -> Value:
        return operators.arithmetic(self, node.op, self.visit(node.left), self.visit(node.right))

    def on_UnaryOp(self, node: ast.UnaryOp) -> Value:
        if isinstance(node.op, ast.Not):
            return negate(truth(self.visit(node.operand)))
        if isinstance(node.op, ast.USub):
            return subtract(0, as_number(self, self.visit(node.operand)))
        raise Unsupported(f"the operator {type(node.op).__name__}")

    def on_BoolOp(self, node: ast.BoolOp, first: int = 0) -> Value:
        value = self.visit(node.values[first])
        if first + 1 == len(node.values):
            return value
        is_or = isinstance(node.op, ast.Or)
        goes_on = negate(truth(value)) if is_or else truth(value)
        rest = self.under(goes_on, self.on_BoolOp, node, first + 1)
        return branch(goes_on, rest, is_or if isinstance(value, Term) and value.is_bool else value)

    def on_IfExp(self, node: ast.IfExp) -> Value:
        test = truth(self.visit(node.test))
        then = self.under(test, self.visit, node.body)
        return branch(test, then, self.under(negate(test), self.visit, node.orelse))

    def on_Compare(self, node: ast.Compare) -> Value:
        left = self.visit(node.left)
        result: Bool = True
        for operator, operand in zip(node.ops, node.comparators):
            right = self.under(result, self.visit, operand)
            result = both(result, truth(self.under(result, self._compare, operator, left, right)))
            left = right
        return result

    def _compare(self, operator: ast.cmpop, left: Value, right: Value) -> Bool:
        match operator:
            case ast.Eq() | ast.NotEq():
                result = equal(left, right)
            case ast.Is() | ast.IsNot():
                result = identical(left, right)
            case ast.In() | ast.NotIn():
                result = contains(self, right, left)
            case ast.Lt() | ast.LtE():
                result = precedes(self, left, right, isinstance(operator, ast.LtE))
            case _:
                result = precedes(self, right, left, isinstance(operator, ast.GtE))
        return negate(result) if isinstance(operator, ast.NotEq | ast.IsNot | ast.NotIn) else result

    def bind(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name) and target.id in self.names:
            self.names[target.id] = value
        elif isinstance(target, ast.Tuple):
            items = iterable(self, value)
            self.raises(negate(same_number(length_of(items), len(target.elts))))
            for index, each in enumerate(target.elts):
                self.bind(each, item_at(items, index))
        else:
            raise Unsupported(f"assigning to '{ast.unparse(target)}'")

    def on_Call(self, node: ast.Call) -> Value:
        if isinstance(node.func, ast.Attribute) and node.func.attr in METHODS:
            owner = self.visit(node.func.value)
            if not isinstance(owner, ModuleType):
                items, arguments = iterable(self, owner), self._spread(node.args)
                if len(arguments) != 1 or node.keywords:
                    raise Unsupported(f"this form of .{node.func.attr}()")
                return METHODS[node.func.attr](self, items, *arguments)
        function = self.visit(node.func)
        if any(function is consumer for consumer in _CONSUMERS):
            return self._consume(function, node)
        arguments = self._spread(node.args)
        if any(keyword.arg is None for keyword in node.keywords):
            raise Unsupported("** in a call")
        keywords = {str(keyword.arg): self.visit(keyword.value) for keyword in node.keywords}
        return self.each(lambda one: self.call(one, arguments, keywords), function)

    def call(self, function: Any, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        if function is assume:
            self.interpreter.meet_premise()
        if function is holds and arguments and not keywords:
            result = self.interpreter.call(arguments[0], arguments[1:])
            self.raises(goes_wrong(result.events))
            return negate(result.is_false)
        if type(function).__hash__ is not None and (primitive := PRIMITIVES.get(function)):
            if not _accepts(primitive, len(arguments), *keywords):
                raise Unsupported(f"this form of {function.__name__}()")
            return primitive(self, *arguments, **keywords)
        if isinstance(function, type) and attrs.has(function):
            return construct(self, function, *arguments, **keywords)
        if not isinstance(function, FunctionType | MethodType):
            raise Unsupported(f"this call of {getattr(function, '__name__', 'a value')}")
        result = self.interpreter.call(function, arguments, keywords)
        self.replay(result.events)
        return result.value

    def _consume(self, consumer: Any, node: ast.Call) -> Value:
        picks_one = consumer in (min, max)
        if node.keywords or not node.args or (len(node.args) > 1 and not picks_one):
            raise Unsupported(f"this form of {consumer.__name__}()")
        if len(node.args) > 1:
            items = tuple(self._spread(node.args))
            if len(items) == 1:  # As in `max(first, *())`: a lone argument is what to run through.
                items = iterable(self, items[0])
            return iteration.extreme(self, items, consumer is max)
        if picks_one or consumer is tuple:
            items = self.source(node.args[0], eagerly=True)
            return iteration.extreme(self, items, consumer is max) if picks_one else items
        if isinstance(node.args[0], ast.GeneratorExp):
            generator = self._generator(node.args[0], 0)
        else:
            generator = iteration.over(self.source(node.args[0]))
        work: dict[Any, Callable[..., Value]] = {
            any: iteration.some,
            all: iteration.every,
            sum: iteration.add_up,
        }
        return work[consumer](self, generator)

    def source(self, node: ast.expr, eagerly: bool = False) -> Value:
        """The items that a loop or a consumer runs through. Lists and iterators live only here."""
        if isinstance(node, ast.ListComp) or (eagerly and isinstance(node, ast.GeneratorExp)):
            return iteration.collect(self, self._generator(node, 0))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            function = self.visit(node.func)
            if function is sorted:
                return self._sorted(node)
            if (function is zip or function is enumerate) and node.args and not node.keywords:
                sources = [self.source(each) for each in node.args]
                if function is zip:
                    return iteration.zipped(*sources)
                if len(sources) == 1:
                    return iteration.zipped(tuple(range(capacity_of(sources[0]))), sources[0])
                raise Unsupported("this form of enumerate()")
        return iteration.members(self, self.visit(node))

    def _sorted(self, node: ast.Call) -> Value:
        if len(node.args) != 1 or [each.arg for each in node.keywords] not in ([], ["key"]):
            raise Unsupported("this form of sorted()")
        items = self.source(node.args[0], eagerly=True)
        keys = iteration.over(items)
        if node.keywords:
            key = self.visit(node.keywords[0].value)
            step = self._step(lambda scope, item: (True, scope.call(key, [item], {})))
            keys = Generator(items, step)
        return iteration.in_order(self, keys, items)

    def _generator(self, node: ast.GeneratorExp | ast.ListComp, depth: int) -> Generator:
        clause = node.generators[depth]
        is_last = depth + 1 == len(node.generators)
        targets = () if depth else _targets(node)

        def work(scope: Scope, item: Value) -> tuple[Bool, Value]:
            scope.names |= dict.fromkeys(targets, UNBOUND)
            scope.bind(clause.target, item)
            for test in clause.ifs:
                scope.live = both(scope.live, truth(scope.under(True, scope.visit, test)))
            if is_last:
                return scope.live, scope.under(True, scope.visit, node.elt)
            return scope.live, scope.under(True, scope._generator, node, depth + 1)

        is_simple = is_last and not clause.ifs
        return Generator(self.source(clause.iter), self._step(work), is_simple)

    def _step(self, work: Callable[[Scope, Value], tuple[Bool, Value]]) -> Callable[..., Step]:
        """Runs the work later, in a scope of its own, with the names as they are now."""
        names = dict(self.names)

        def step(item: Value) -> Step:
            scope = object.__new__(type(self))
            vars(scope).update(vars(self))
            scope.live, scope.events, scope.names = True, [], dict(names)
            keeps, value = work(scope, item)
            if any(event.is_premise for event in scope.events):
                raise Unsupported("assume() inside a generator")
            return Step(goes_wrong(scope.events), keeps, value)

        return remembering(step)


@lru_cache(maxsize=4096)
def _targets(node: ast.GeneratorExp | ast.ListComp) -> set[str]:
    """The names that a generator's clauses bind."""
    bound = [_names(clause.target, ast.Store) for clause in node.generators]
    # Such a name keeps the inner clause's last value while the clause between them goes on.
    for index, outer in enumerate(bound):
        for name in sorted(outer & set().union(*bound[index + 2 :]) & _names(node, ast.Load)):
            raise Unsupported(f"a generator that binds {name!r} twice")
    return set().union(*bound)


def _names(node: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}
