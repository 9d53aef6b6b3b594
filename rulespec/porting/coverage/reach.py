"""Which functions can run for a kind of question, read off the rules' source.

It errs toward "can run". The only branches left out are those that the class of a move, or of one
of its parts, rules out in a `match` or an `isinstance`.
"""

import ast
import builtins
from functools import cache
from types import FunctionType
from typing import Any

from attrs import define, field

from rulespec.contract.game import AnyGame
from rulespec.core.bounds import RecordShape, UnionShape, shape_of
from rulespec.core.rules import need
from rulespec.core.source import Unsupported, definition
from rulespec.house_rules.references import References
from rulespec.porting.coverage.contexts import Kind

Known = dict[str, Kind]
"""By name, the variables that are known to hold a move, or a part of one, of this kind."""


@define
class Reach:
    game: AnyGame
    returns: dict[Any, set[int] | None] = field(factory=dict)
    """By its code, each function that can run, with the lines that it can return at if known."""
    _done: set[Any] = field(factory=set)

    def enter(self, function: Any, *arguments: Kind | None) -> None:
        if (id(function), arguments) in self._done:
            return
        self._done.add((id(function), arguments))
        try:
            is_plain = isinstance(function, FunctionType) and not function.__closure__
            node = definition(function) if is_plain else None
        except Unsupported:
            node = None
        if node is None:
            self.returns |= dict.fromkeys(_code_within(self.game, function))
            return
        self.returns.setdefault(function.__code__, set())
        names = [each.arg for each in (*node.args.posonlyargs, *node.args.args)]
        rebound = _rebound(node)
        known = {name: kind for name, kind in zip(names, arguments) if kind and name not in rebound}
        for default in (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()):
            self.enter(default)
        self._block(node.body, function, known)

    def _block(self, body: list[ast.stmt], function: FunctionType, known: Known) -> bool:
        """Whether it is sure to return."""
        return any(self._statement(each, function, known) for each in body)

    def _statement(self, node: ast.stmt, function: FunctionType, known: Known) -> bool:
        if isinstance(node, ast.If):
            self._mentions(node.test, function, known)
            truth = _isinstance(node.test, function, known)
            sides = [node.body] * (truth is not False) + [node.orelse] * (truth is not True)
            ends = [self._block(side, function, known) for side in sides]
            return all(ends)
        if isinstance(node, ast.Match) and (kind := _kind(node.subject, function, known)):
            self._mentions(node.subject, function, known)
            ends = []
            for case in node.cases:
                if (fits := _fits(case.pattern, kind[0], function)) is not False:
                    self._mentions(case.guard or ast.Pass(), function, known)
                    ends.append(self._block(case.body, function, known))
                    if fits and case.guard is None:
                        return all(ends)
            return False
        self._mentions(node, function, known)
        return isinstance(node, ast.Return)

    def _mentions(self, node: ast.AST, function: FunctionType, known: Known) -> None:
        """Whatever is named may be called, and with any arguments unless they are in sight."""
        if isinstance(node, ast.Return) and (lines := self.returns[function.__code__]) is not None:
            lines.add(node.lineno)
        parts = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.Name):
            self.enter(_named(node, function))
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            called, *given = (
                node.args if _named(node.func, function) is need else (node.func, *node.args)
            )
            if isinstance(called, ast.Name) and not any(isinstance(x, ast.Starred) for x in given):
                self.enter(_named(called, function), *(_kind(x, function, known) for x in given))
                parts = [*given, *node.keywords]
        for part in parts:
            self._mentions(part, function, known)


def reach_of(game: AnyGame, *calls: tuple[Any, ...]) -> Reach:
    """Each call is a function, then for each argument its kind or None."""
    reach = Reach(game)
    # Their methods can be called without being named as globals.
    for each in (game.state_type, game.setup_type, game.move_type):
        reach.enter(each)
    for call in calls:
        reach.enter(*call)
    return reach


def _code_within(game: AnyGame, value: Any) -> list[Any]:
    found = References(game, value).found.values()
    return [each.__code__ for each in found if isinstance(each, FunctionType)]


@cache
def _rebound(node: ast.FunctionDef) -> set[str]:
    """The names that the body gives a value to."""
    inside = [each for statement in node.body for each in ast.walk(statement)]
    names = {x.id for x in inside if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)}
    names |= {x.arg for x in inside if isinstance(x, ast.arg)}
    return names | {x.name for x in inside if isinstance(x, ast.MatchAs) and x.name}


def _named(node: ast.expr, function: FunctionType) -> Any:
    if not isinstance(node, ast.Name):
        return None
    return function.__globals__.get(node.id, getattr(builtins, node.id, None))


def _kind(node: ast.expr, function: FunctionType, known: Known) -> Kind | None:
    match node:
        case ast.Name(name):
            return known.get(name)
        case ast.Attribute(ast.Name(name), part) if len(known.get(name, ())) == 2:
            whole, inner = known[name]
            shape = shape_of(whole)
            fields = shape.fields.items() if isinstance(shape, RecordShape) else ()
            unions = [key for key, each in fields if isinstance(each, UnionShape)]
            return (inner,) if unions == [part] else None
        case ast.Call(called) if isinstance(cls := _named(called, function), type):
            return (cls,)
    return None


def _isinstance(test: ast.expr, function: FunctionType, known: Known) -> bool | None:
    match test:
        case ast.Call(ast.Name("isinstance"), [value, named]):
            kind, cls = _kind(value, function, known), _named(named, function)
            return issubclass(kind[0], cls) if kind and isinstance(cls, type) else None
    return None


def _fits(pattern: ast.pattern, cls: type, function: FunctionType) -> bool | None:
    """Whether a value of the class is sure to match, sure not to, or neither."""
    match pattern:
        case ast.MatchAs(None):
            return True
        case ast.MatchClass(named) if isinstance(wanted := _named(named, function), type):
            is_bare = not (pattern.patterns or pattern.kwd_patterns)
            return issubclass(cls, wanted) and (is_bare or None)
    return None
