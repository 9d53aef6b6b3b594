"""A call of a rule function as one expression, with the functions that it calls written in.

This is sound because rule functions have no side effects. Whatever is not understood is left as
a call of the real code, which gives the same answer more slowly.
"""

import ast
import builtins
import inspect
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import EnumType
from functools import lru_cache
from types import FunctionType, ModuleType
from typing import Any

from attrs import frozen

from rulespec.core.frozen import Namespace
from rulespec.core.source import Unsupported, definition


@frozen(eq=False)
class Term:
    """A Python expression: `form`, with the code of a part in place of each `{}`."""

    form: str
    parts: tuple["Term", ...]
    code: str
    uses: frozenset[str]
    """The variables in it: `state`, `seat`, `v0` and so on for a move's fields, and loop items."""
    record: tuple[type, dict[str, "Term"]] | None = None
    """The class and the fields, if it makes the move or a part of it."""


Names = dict[str, Term]

IF, NOT, SUM, ANY = "({1} if {0} else {2})", "(not {})", "({} + {})", "any({2} for {0} in {1})"
ITEM = "{}[{}]"
AND, OR, EQUAL, IN, IS = "({} and {})", "({} or {})", "({} == {})", "({} in {})", "({} is {})"
_OPERATORS: dict[type, str] = {
    ast.Not: NOT, ast.USub: "(-{})", ast.And: AND, ast.Or: OR, ast.Add: SUM, ast.Sub: "({} - {})",
    ast.Mult: "({} * {})", ast.FloorDiv: "({} // {})", ast.Mod: "({} % {})",
    ast.Eq: EQUAL, ast.In: IN, ast.Is: IS,
    ast.Lt: "({} < {})", ast.LtE: "({} <= {})", ast.Gt: "({} > {})", ast.GtE: "({} >= {})",
}  # fmt: skip
_NEGATIONS = {ast.NotEq: EQUAL, ast.NotIn: IN, ast.IsNot: IS}
_UNREAD = (ast.NamedExpr, ast.Global, ast.Nonlocal)
_GIVE_VALUES = (abs, all, any, bool, int, isinstance, len, max, min, range, sum, tuple)
_LONGEST_CODE, _MOST_STATEMENTS = 200_000, 20_000


def term(form: str, *parts: Term) -> Term:
    uses = frozenset[str]().union(*[part.uses for part in parts])
    code = form.format(*[part.code for part in parts])
    if len(code) > _LONGEST_CODE:
        raise Unsupported("so long an expression")
    return Term(form, parts, code, uses - parts[0].uses if form == ANY else uses)


def variable(name: str) -> Term:
    return Term(name, (), name, frozenset([name]))


def tuple_of(items: Sequence[Term]) -> Term:
    return term("(" + "{}," * len(items) + ")", *items) if items else EMPTY


def is_display(made: Term) -> bool:
    return made is EMPTY or made.form.endswith(",)")


def is_tuple(made: Term, scope: dict[str, Any]) -> bool:
    if made.form in (IF, AND, OR):
        return all(is_tuple(part, scope) for part in made.parts[made.form == IF :])
    if made.form == SUM:
        return any(is_tuple(part, scope) for part in made.parts)
    return is_display(made) or type(scope.get(made.code)) is tuple


TRUE, FALSE, NONE, EMPTY = term("True"), term("False"), term("None"), term("EMPTY")


class Reader:
    """Turns calls into terms. Their code runs with `scope` as its globals."""

    def __init__(self) -> None:
        self.scope: dict[str, Any] = {"True": True, "False": False, "None": None, "EMPTY": ()}
        self._constants = {id(self.scope[each.code]): each for each in (TRUE, FALSE, NONE, EMPTY)}
        self._known: Names = {}
        """By its code, what a call or a tuple became. Forms of move share a test by its term."""
        self._reading: list[FunctionType] = []
        self._statements = 0

    def constant(self, value: object) -> Term:
        if id(value) not in self._constants:
            name = f"c{len(self._constants)}"
            self.scope[name], self._constants[id(value)] = value, term(name)
        return self._constants[id(value)]

    def record(self, cls: type, fields: Names) -> Term:
        made = self._real_call(self.constant(cls), (), fields)
        return Term(made.form, made.parts, made.code, made.uses, (cls, fields))

    def call(self, callee: Term, arguments: Sequence[Term], keywords: Names) -> Term:
        function = self.scope.get(callee.code)
        if function is isinstance and arguments[0].record and arguments[1].code in self.scope:
            return self.constant(issubclass(arguments[0].record[0], self.scope[arguments[1].code]))
        real = self._real_call(callee, arguments, keywords)
        is_new = real.code not in self._known and function not in self._reading
        if isinstance(function, FunctionType) and is_new:
            self._reading.append(function)
            with suppress(Unsupported, ValueError):  # The second is for an empty cell.
                self._known[real.code] = self._inlined(function, arguments, keywords)
            self._reading.pop()
        return self._known.get(real.code, real)

    def _real_call(self, callee: Term, arguments: Sequence[Term], keywords: Names) -> Term:
        slots = ["{}"] * len(arguments) + [f"{name}={{}}" for name in keywords]
        return term(f"{{}}({', '.join(slots)})", callee, *arguments, *keywords.values())

    def _inlined(self, function: FunctionType, arguments: Sequence[Term], keywords: Names) -> Term:
        code, tree = function.__code__, definition(function)
        names = {name: self._value(each) for name, each in zip(_parameters(tree), arguments)}
        names |= {name: self._value(each) for name, each in keywords.items()}
        if tree.args.vararg:
            names[tree.args.vararg.arg] = tuple_of(arguments[code.co_argcount :])
        elif len(arguments) + len(keywords) != code.co_argcount:
            raise Unsupported("default arguments")
        if code.co_kwonlyargcount or code.co_flags & inspect.CO_VARKEYWORDS or _binds_oddly(tree):
            raise Unsupported("keyword parameters, or a name bound in an unusual way")
        for name, cell in zip(code.co_freevars, function.__closure__ or ()):
            names[name] = self.constant(cell.cell_contents)
        return self._block(tree.body, names)

    def _value(self, made: Term) -> Term:
        """A term that may be given a name, and so be evaluated twice: not a list or an iterator."""
        if made.form in (IF, AND, OR, SUM):
            for part in made.parts[made.form == IF :]:
                self._value(part)
        elif made.form.startswith("{}(") and not made.record:
            callee = self.scope.get(made.parts[0].code)
            is_plain = isinstance(callee, FunctionType) and callee.__name__ != "unread_expression"
            if not (is_plain or callee in _GIVE_VALUES or hasattr(callee, "__attrs_attrs__")):
                raise Unsupported("a value that may change")
        return made

    def _block(self, statements: Sequence[ast.stmt], names: Names) -> Term:
        """What the function returns if it goes on with these statements."""
        self._statements += 1
        if self._statements > _MOST_STATEMENTS:
            raise Unsupported("so many paths")
        if not statements:
            return NONE
        try:
            return self._statement(statements[0], statements[1:], names)
        except Unsupported:
            if statements is definition(self._reading[-1]).body:
                raise
            return self._unread("unread_statements", statements, names)

    def _statement(self, first: ast.stmt, rest: Sequence[ast.stmt], names: Names) -> Term:
        match first:
            case ast.Pass() | ast.Expr(ast.Constant()):
                return self._block(rest, names)
            case ast.Return(value):
                return self._expression(value, names) if value else NONE
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                ast.Name(name), _, ast.expr() as value
            ):
                return self._block(
                    rest, names | {name: self._value(self._expression(value, names))}
                )
            case ast.Assign([ast.Tuple(targets)], value):
                known = self.scope.get(self._expression(value, names).code)
                ids = [each.id for each in targets if isinstance(each, ast.Name)]
                if type(known) is tuple and len(known) == len(ids) == len(targets):
                    return self._block(rest, names | dict(zip(ids, map(self.constant, known))))
            case ast.AugAssign(ast.Name(name) as target, operator, value):
                total = self._expression(ast.BinOp(target, operator, value), names)
                return self._block(rest, names | {name: self._value(total)})
            case ast.If(test, body, orelse):
                condition = self._expression(test, names)
                if condition in (TRUE, FALSE):
                    return self._block([*(body if condition is TRUE else orelse), *rest], names)
                yes = self._block([*body, *rest], names)
                if isinstance(test, ast.Name) and is_tuple(condition, self.scope):
                    names = names | {test.id: EMPTY}
                return term(IF, condition, yes, self._block([*orelse, *rest], names))
            case ast.Match(subject, cases):
                chain: list[ast.stmt] = []
                for case in reversed(cases):
                    test = _test_for(case.pattern, subject)
                    test = ast.BoolOp(ast.And(), [test, case.guard]) if case.guard else test
                    chain = [ast.If(test, case.body, chain)]
                return self._statement(chain[0], rest, names)
            case ast.For(_, items, _, []):
                return self._loop(first, self._expression(items, names), rest, names)
        raise Unsupported(type(first).__name__)

    def _loop(self, loop: ast.For, items: Term, rest: Sequence[ast.stmt], names: Names) -> Term:
        """Unroll a loop over a constant. One that only searches becomes `any`."""
        name, body = ast.unparse(loop.target), loop.body
        if type(known := self.scope.get(items.code)) is tuple and len(known) <= 32:
            if any(isinstance(node, ast.Break | ast.Continue) for node in _nodes(body)):
                raise Unsupported("break or continue")
            steps: list[ast.stmt] = []
            for each in map(self.constant, known):
                names = names | {f"_{each.code}_": each}
                steps += [*ast.parse(f"{name} = _{each.code}_").body, *body]
            return self._block([*steps, *rest], names)
        found, result = self._search([loop], names, _names(rest))
        if found.uses <= {"state", "seat"}:
            raise Unsupported("a loop that is quicker as it stands")
        if isinstance(result, ast.Constant):
            return term(IF, found, self.constant(result.value), self._block(rest, names))
        whole = self._unread("unread_statements", [loop, *rest], names)
        return term(IF, found, whole, self._block(rest, names))

    def _search(self, body: list[ast.stmt], names: Names, later: set[str]) -> tuple[Term, Any]:
        """Whether nested loops and conditions come to their one `return`, and what that says."""
        match body:
            case [ast.Return(result)]:
                return TRUE, result
            case [ast.If(test, inner, [])]:
                found, result = self._search(inner, names, later)
                return term(AND, self._expression(test, names), found), result
            case [ast.For(ast.Name() | ast.Tuple() as target, items, inner, [])]:
                ids = [ast.unparse(each) for each in getattr(target, "elts", [target])]
                if all(each.isidentifier() and each not in later for each in ids):
                    self._statements += 1
                    new = [variable(f"item{self._statements}_{each}") for each in ids]
                    item = tuple_of(new) if isinstance(target, ast.Tuple) else new[0]
                    found, result = self._search(inner, names | dict(zip(ids, new)), later)
                    return term(ANY, item, self._expression(items, names), found), result
        raise Unsupported("a loop")

    def _expression(self, node: ast.expr, names: Names) -> Term:
        function = self._reading[-1]

        def read(part: ast.expr) -> Term:
            return self._expression(part, names)

        match node:
            case ast.Constant(value):
                return self.constant(value)
            case ast.Name(name) if name in names:
                return names[name]
            case ast.Name(name):
                for scope in (function.__globals__, vars(builtins)):
                    if name in scope and name not in function.__code__.co_varnames:
                        return self.constant(scope[name])
            case ast.Attribute(owner, name):
                whole = read(owner)
                if whole.record and name in whole.record[1]:
                    return whole.record[1][name]
                known = self.scope.get(whole.code)
                if isinstance(known, ModuleType | EnumType | Namespace) and hasattr(known, name):
                    return self.constant(getattr(known, name))
                return term("{}." + name, whole)
            case ast.Subscript(owner, index) if not isinstance(index, ast.Slice | ast.Tuple):
                return term(ITEM, read(owner), read(index))
            case ast.Tuple(items):
                made = tuple_of(self._unpacked(items, names))
                if all(part.code in self.scope for part in made.parts):
                    return self._known.setdefault(
                        made.code, self.constant(tuple(self.scope[x.code] for x in made.parts))
                    )
                return made
            case ast.IfExp(test, yes, no):
                if (condition := read(test)) in (TRUE, FALSE):
                    return read(yes if condition is TRUE else no)
                return term(IF, condition, read(yes), read(no))
            case ast.BoolOp(operator, [first, *others]):
                left = read(first)
                if left is (TRUE if isinstance(operator, ast.Or) else FALSE):
                    return left
                right = read(others[0] if len(others) == 1 else ast.BoolOp(operator, others))
                return (
                    right
                    if left in (TRUE, FALSE)
                    else term(_OPERATORS[type(operator)], left, right)
                )
            case ast.UnaryOp(operator, operand) if type(operator) in _OPERATORS:
                made = term(_OPERATORS[type(operator)], read(operand))
                return {"(not True)": FALSE, "(not False)": TRUE}.get(made.code, made)
            case ast.BinOp(before, operator, after) if type(operator) in _OPERATORS:
                return term(_OPERATORS[type(operator)], read(before), read(after))
            case ast.Compare(before, [comparison], [after]):
                if type(comparison) in _NEGATIONS:
                    return term(NOT, term(_NEGATIONS[type(comparison)], read(before), read(after)))
                return term(_OPERATORS[type(comparison)], read(before), read(after))
            case ast.Compare(before, [comparison, *later], [after, *others]):
                pair = ast.Compare(before, [comparison], [after])
                self._value(read(after))
                return term(AND, read(pair), read(ast.Compare(after, later, others)))
            case ast.Call(callee, arguments, keywords):
                named = {each.arg: read(each.value) for each in keywords if each.arg}
                if read(callee).code not in self.scope or len(named) < len(keywords):
                    raise Unsupported("a method, which may change its object")
                return self.call(read(callee), self._unpacked(arguments, names), named)
        return self._unread("unread_expression", [ast.Return(node)], names)

    def _unpacked(self, items: list[ast.expr], names: Names) -> list[Term]:
        parts: list[Term] = []
        for item in items:
            if not isinstance(item, ast.Starred):
                parts.append(self._expression(item, names))
            elif is_display(whole := self._expression(item.value, names)):
                parts += whole.parts
            else:
                raise Unsupported("unpacking")
        return parts

    def _unread(self, title: str, statements: Sequence[ast.stmt], names: Names) -> Term:
        """A call of these statements, compiled as they stand into a function of their own."""
        function, used = self._reading[-1], sorted(_names(statements) & names.keys())
        body = "\n".join(ast.unparse(ast.fix_missing_locations(each)) for each in statements)
        tree: Any = ast.parse(f"def {title}({', '.join(used)}): pass")
        tree.body[0].body = ast.parse(body).body
        made: dict[str, Any] = {}
        exec(compile(tree, f"<{function.__name__}>", "exec"), function.__globals__, made)
        return self._real_call(self.constant(made[title]), [names[name] for name in used], {})


def _test_for(pattern: ast.pattern, subject: ast.expr) -> ast.expr:
    """The condition under which a pattern that binds no name matches."""
    match pattern:
        case ast.MatchValue(value):
            return ast.Compare(subject, [ast.Eq()], [value])
        case ast.MatchSingleton(value):
            return ast.Compare(subject, [ast.Is()], [ast.Constant(value)])
        case ast.MatchClass(cls, [], [], []):
            return ast.Call(ast.Name("isinstance"), [subject, cls], [])
        case ast.MatchOr(options):
            return ast.BoolOp(ast.Or(), [_test_for(option, subject) for option in options])
        case ast.MatchAs(None, None):
            return ast.Constant(True)
    raise Unsupported("a pattern that binds a name")


def _nodes(statements: Iterable[ast.AST]) -> Iterable[ast.AST]:
    return (node for statement in statements for node in ast.walk(statement))


def _names(statements: Iterable[ast.stmt]) -> set[str]:
    return {node.id for node in _nodes(statements) if isinstance(node, ast.Name)}


def _parameters(tree: ast.FunctionDef) -> list[str]:
    return [each.arg for each in (*tree.args.posonlyargs, *tree.args.args)]


@lru_cache(maxsize=1024)
def _binds_oddly(tree: ast.FunctionDef) -> bool:
    return any(isinstance(node, _UNREAD) for node in _nodes(tree.body))
