"""Refusing the slips that make any claim true: a stray comma, a message, an uncalled function.

They are found in the source, since a claim may well give a tuple that it did not write out: a
stack of cards is true when it is not empty.
"""

import ast
import builtins
from collections import Counter
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any

from rulespec.core.places import is_ours
from rulespec.core.source import definition
from rulespec.symbolic.premises import assume
from rulespec.symbolic.refusals import Refusal
from rulespec.symbolic.values import Unsupported


def refuse_slips(function: Any, seen: set[Any] | None = None) -> None:
    """Raise for a slip in a claim, or in a function of the user's whose answer it takes."""
    seen = set() if seen is None else seen
    if isinstance(function, FunctionType) and function not in seen:
        seen.add(function)
        try:
            node = definition(function)
        except Unsupported:
            return  # The prover refuses it later, if it needs the source.
        _Reader(function, node, seen).read()


def refuse_no_result(function: Any) -> None:
    """With no `return` it is always false, which would answer a question or refute a belief."""
    with suppress(Unsupported):
        node = definition(function)
        if not any(isinstance(each, ast.Return) and each.value for each in _own_nodes(node)):
            where = f"{function.__code__.co_filename}:{node.lineno}"
            raise Refusal(f"{where}: {node.name} has no return, so it does not say true or false")


class _Reader:
    def __init__(self, function: FunctionType, node: ast.FunctionDef, seen: set[Any]) -> None:
        self.function, self.seen = function, seen
        self.nodes = _own_nodes(node)
        stored = Counter(
            each.id if isinstance(each, ast.Name) else each.arg
            for each in ast.walk(node)
            if isinstance(each, ast.arg) or (isinstance(each, ast.Name) and _is_stored(each))
        )
        self.locals = {*stored, *function.__code__.co_varnames}
        self.cells = dict(zip(function.__code__.co_freevars, function.__closure__ or ()))
        self.set_often: dict[str, list[ast.expr]] = {}
        self.set_once: dict[str, ast.expr] = {}
        for each in self.nodes:
            match each:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                    if value and stored[name] == 1:
                        self.set_once[name] = value
                    elif value:
                        self.set_often.setdefault(name, []).append(value)

    def read(self) -> None:
        for node in self.nodes:
            match node:
                case ast.Return(ast.expr() as value):
                    self._check(value, is_result=True)
                case ast.If(test) | ast.IfExp(test) | ast.Assert(test):
                    self._check(test)
                case ast.UnaryOp(ast.Not(), test) | ast.match_case(guard=ast.expr() as test):
                    self._check(test)
                case ast.comprehension():
                    for test in node.ifs:
                        self._check(test)
                case ast.Call():
                    self._call(node)

    def _call(self, node: ast.Call) -> None:
        callee = self._outer(node.func)
        match node.args:
            case [ast.GeneratorExp(test) | ast.ListComp(test)] if callee in (all, any):
                self._check(test)
            case [ast.Tuple(tests) | ast.List(tests)] if callee in (all, any):
                for test in tests:
                    self._check(test)
            case [test] if callee in (bool, assume):
                self._check(test)
        if _returns(callee) in (bool, "bool"):
            refuse_slips(callee, self.seen)

    def _check(self, node: ast.expr, is_result: bool = False) -> None:
        """Where it is only tested, a tuple that may be empty is a real question."""
        match node:
            case ast.Tuple(items) if is_result or any(type(x) is not ast.Starred for x in items):
                self._refuse(node, "a tuple", "is there a stray comma?")
            case ast.Constant(str()) | ast.JoinedStr():
                self._refuse(node, "text", "a message belongs in the docstring")
            case ast.Lambda() | ast.GeneratorExp():
                self._refuse(node, "not run", "call it, or pass it to all() or any()")
            case ast.BoolOp(operator, [*first, last]):
                for each in first:
                    self._check(each, is_result and isinstance(operator, ast.Or))
                if is_result or isinstance(operator, ast.Or):
                    self._check(last, is_result)
                elif not isinstance(last, ast.Tuple | ast.Constant | ast.JoinedStr):
                    self._check(last)
                else:  # As in `why = is_late and "too late"`, which is true only if it is late.
                    self._check_conditions(last)
            case ast.IfExp(_, then, otherwise) if is_result:
                self._check(then, is_result)
                self._check(otherwise, is_result)
            case ast.Name(name) if name in self.set_once:
                value = self.set_once.pop(name)
                self._check(value, is_result)
                self.set_once[name] = value
            case ast.Name(name) if name in self.set_often:
                for value in self.set_often[name]:
                    self._check_conditions(value)
            case ast.Name(name) | ast.Attribute(_, name):
                found = self._outer(node)
                # Under another name it may be a setting, which is None when it is not in use.
                if callable(found) and (is_result or getattr(found, "__name__", None) == name):
                    self._refuse(node, "a function", "did you mean to call it?")
            case ast.Call(callee) if is_result and _returns(self._outer(callee)) is _UNSAID:
                refuse_slips(self._outer(callee), self.seen)
            case ast.Call(callee) if _returns(helper := self._outer(callee)) is _UNSAID:
                with suppress(Unsupported):
                    reader = _Reader(helper, definition(helper), self.seen)
                    for statement in reader.nodes:
                        if isinstance(statement, ast.Return) and statement.value:
                            reader._check_conditions(statement.value)

    def _check_conditions(self, node: ast.expr) -> None:
        """Where a tuple or text may be meant, only one that spoils a condition is a slip."""
        match node:
            case ast.Tuple([first] | [first, ast.Constant(str())]) if self._is_condition(first):
                self._check(node)
            case ast.BoolOp(ast.Or(), [first, *_, ast.Constant(str()) | ast.JoinedStr() as text]):
                if self._is_condition(first):
                    self._check(text)

    def _is_condition(self, node: ast.expr) -> bool:
        match node:
            case ast.BoolOp(_, values):
                return any(map(self._is_condition, values))
            case ast.Call(callee):
                found = self._outer(callee)
                return found in (all, any, bool, isinstance) or _returns(found) in (bool, "bool")
            case ast.UnaryOp(ast.Not()) | ast.Compare():
                return True
        return False

    def _outer(self, node: ast.expr) -> Any:
        """What an outer name or a module's attribute stands for, or None."""
        match node:
            case ast.Name(name) if name in self.cells and name not in self.locals:
                with suppress(ValueError):  # It has no value yet.
                    return self.cells[name].cell_contents
            case ast.Name(name) if name not in self.locals:
                return self.function.__globals__.get(name, getattr(builtins, name, None))
            case ast.Attribute(owner, name) if isinstance(module := self._outer(owner), ModuleType):
                return getattr(module, name, None)
        return None

    def _refuse(self, node: ast.expr, what: str, advice: str) -> None:
        where = f"{self.function.__code__.co_filename}:{node.lineno}"
        raise Refusal(
            f"{where}: {ast.unparse(node)} is {what}, so it does not say true or false: {advice}"
        )


_UNSAID = object()


def _returns(function: Any) -> Any:
    """The return annotation of a function of the user's, or None for anything else."""
    if not isinstance(function, FunctionType) or is_ours(function.__code__.co_filename):
        return None
    return function.__annotations__.get("return", _UNSAID)


def _is_stored(name: ast.Name) -> bool:
    return isinstance(name.ctx, ast.Store)


def _own_nodes(function: ast.FunctionDef) -> list[ast.AST]:
    """Its body's nodes, without those of any function defined in it."""
    nodes: list[ast.AST] = list(function.body)
    for node in nodes:
        if not isinstance(node, ast.FunctionDef | ast.ClassDef):
            nodes += ast.iter_child_nodes(node)
    return nodes
