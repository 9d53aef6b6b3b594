"""Running a claim many times over without working anything out twice.

A claim is run for each seat, location and card in each position of a game, and most of what it
works out is the same each time. So a twin is compiled from its source, in which each costly
expression remembers its value by the objects that it reads. `sum(x.count(card) for x in p.fort)`
is then worked out again only for another `card` or another `p.fort`.

That changes no result, since claims and rules have no side effects and positions are immutable.
Even so, a twin is only believed when it finds nothing wrong, and the prover never uses one.
"""

import ast
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from enum import Enum
from functools import cache, lru_cache
from itertools import islice, product, takewhile
from math import prod
from types import CodeType, FunctionType, MethodType
from typing import Any

from rulespec.core.rules import rule_functions
from rulespec.core.source import Unsupported, definition
from rulespec.symbolic.premises import Vacuous, assume

Function = Callable[..., Any]

# An entry holds the arguments, which keeps their ids from being used again.
_REMEMBERING = """
def remembering(function):
    def remembered({names}):
        nonlocal hits
        if entry := known.get(key := ({ids})):
            hits += 1
            return entry[0]
        entry = (function({names}), {names})
        if len(known) >= 512:
            slot[0], hits = remembered if hits > 128 else function, 0
            known.clear()
        if all(map(is_immutable, map(type, entry))):
            known[key] = entry
        return entry[0]
    slot, known, hits = [remembered], {{}}, 0
    return slot
"""
_COMPREHENSIONS = ast.GeneratorExp | ast.ListComp
_NOT_COPIED = (
    ast.NamedExpr | ast.Lambda | ast.FunctionDef | ast.ClassDef | ast.Global | ast.Try | ast.With
)


def remembering(function: Any) -> list[Function]:
    """A slot that holds the function with a memory, or without one if that does not pay."""
    slot: list[Function] = _remembering(function.__code__.co_argcount)(function)
    return slot


@cache
def _remembering(arguments: int) -> Any:
    names = "".join(f"x{n}, " for n in range(arguments))
    ids = "".join(f"id(x{n}), " for n in range(arguments))
    scope = {"is_immutable": _is_immutable}
    exec(_REMEMBERING.format(names=names, ids=ids), scope)
    return scope["remembering"]


@cache
def _is_immutable(cls: type) -> bool:
    is_plain = cls in (int, bool, str, tuple, type(None)) or issubclass(cls, Enum)
    return is_plain or cls.__setattr__.__name__ == "_frozen_setattrs"


class Twins(dict[Any, Function]):
    """By function, its twin. Make a new one if a rule may have been changed."""

    def __init__(self) -> None:
        self._slots: dict[tuple[object, ...], list[Function]] = {}
        self._tallies: dict[int, tuple[Counter[Any], object]] = {}

    def always(self, claim: Any, first: tuple[Any, ...], pools: list[Sequence[Any]]) -> bool:
        """Whether a claim holds, or says nothing, for each choice of its further arguments."""
        twin, choices = self[claim], product(*pools)
        for rest in choices:
            try:
                if not twin(*first, *rest):
                    return False
            except Vacuous as failed:
                # The premise fails again until a parameter changes that the claim has read.
                if pools and twin is not claim:
                    line = failed.__traceback__.tb_next.tb_lineno  # type: ignore[union-attr]
                    read = max(len(pools) - _unread(claim, claim.__code__, line), 0)
                    alike = prod(map(len, pools[read:])) - 1
                    next(islice(choices, alike, alike), None)
            except Exception:
                return False
        return True

    def _slot(self, expression: Function, text: str, *globals: object) -> list[Function]:
        """Functions that have the same expression share its memory."""
        return self._slots.setdefault((text, *map(id, globals)), remembering(expression))

    def _count(self, items: Any, item: object) -> Any:
        """`items.count(item)`, from one tally of the items."""
        if not (known := self._tallies.get(id(items))):
            if type(items) is not tuple or len(items) < 2:
                return items.count(item)
            if len(self._tallies) >= 512:
                self._tallies.clear()
            known = self._tallies[id(items)] = Counter(items), items
        return known[0].get(item, 0)

    def __missing__(self, function: Any) -> Function:
        twin = function
        if type(function) is FunctionType and not function.__closure__:
            module = str(function.__module__)
            # Each move is new to the rules, so only their answers are worth remembering.
            has_rules = any(each.__module__ == module for each in rule_functions())
            if not has_rules and not module.startswith("rulespec.core."):
                with suppress(Exception):  # With no source to copy, it is its own twin.
                    maker = _maker(function, function.__code__)
                    twin = FunctionType(maker, function.__globals__)(self, self._slot, self._count)
        self[function] = twin
        return twin  # type: ignore[no-any-return]


@lru_cache(maxsize=4096)
def _unread(claim: FunctionType, code: CodeType, line: int) -> int:
    """How many of its last parameters are not named up to the end of the statement on a line."""
    tree = definition(claim)
    named = set[str]().union(*(_names(each) for each in tree.body if each.lineno <= line))
    return len([*takewhile(lambda each: each.arg not in named, reversed(tree.args.args))])


@lru_cache(maxsize=1024)
def _maker(function: FunctionType, code: CodeType) -> CodeType:
    """The code of a function that makes a twin, whose lines keep their numbers."""
    tree = deepcopy(definition(function))
    is_odd = tree.args.vararg or function.__defaults__ or tree.args.kwonlyargs
    if is_odd or any(isinstance(x, _NOT_COPIED) for each in tree.body for x in ast.walk(each)):
        raise Unsupported("unusual parameters, or a statement that binds names or catches errors")
    rewriting = _Rewriting(function, tree)
    tree.body = [rewriting.visit(each) for each in tree.body]
    tree.name, tree.decorator_list, tree.returns = "_twin_", [], None
    for node in ast.walk(tree.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    module: Any = ast.parse("def maker(_twins_, _slot_, _count_): return _twin_")
    module.body[0].body[:0] = [*ast.parse("\n".join(rewriting.shared)).body, tree]
    made = compile(ast.fix_missing_locations(module), code.co_filename, "exec")
    return next(each for each in made.co_consts if isinstance(each, CodeType))


class _Rewriting(ast.NodeTransformer):
    def __init__(self, function: FunctionType, tree: ast.FunctionDef) -> None:
        code = function.__code__
        self.globals, self.bound = function.__globals__, _bound(tree)
        self.locals = {*self.bound, *code.co_varnames, *code.co_cellvars}
        self.items: set[str] = set()
        """The variables of comprehensions. What reads one is too small to be worth remembering."""
        self.shared: list[str] = []
        """A line for each remembered expression, which makes it a function of what it reads."""

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        return self._remembered(node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        callee = self._global(node.func)
        match node:
            case ast.Call(ast.Attribute(items, "count"), [item], []) if not self._loops(node):
                node.func, node.args = ast.Name("_count_", ast.Load()), [items, item]
            case _ if callee is not assume and (
                isinstance(callee, FunctionType | MethodType | type)
                or any(isinstance(each, _COMPREHENSIONS) for each in node.args)
            ):
                return self._remembered(node)
        return self._inside(node)

    def _loops(self, node: ast.expr) -> bool:
        return not self.items.isdisjoint(_names(node))

    def _inside(self, node: ast.expr) -> ast.expr:
        outer = self.items
        self.items = outer | _bound(node).keys()
        self.generic_visit(node)
        self.items = outer
        if isinstance(node, ast.Call):
            node.func, *node.args = map(self._twin, (node.func, *node.args))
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
        own = _bound(node)
        if self._loops(node) or any(own[name] != self.bound[name] for name in own):
            return self._inside(node)  # In the second case one name has two meanings.
        paths = _Paths(self.locals - own.keys())
        text = ast.unparse(paths.visit(node))
        parameters = [name for name, _ in paths.found.values()]
        self.locals |= {*parameters}
        reads = ", ".join(sorted(_names(node) - self.locals))
        expression = f"lambda {', '.join(parameters)}: {ast.unparse(self._inside(node))}"
        self.shared.append(f"_slot{len(self.shared)}_ = _slot_({expression}, {text!r}, {reads})")
        slot = ast.Name(f"_slot{len(self.shared) - 1}_", ast.Load())
        callee = ast.Subscript(slot, ast.Constant(0), ast.Load())
        return ast.copy_location(ast.Call(callee, [x for _, x in paths.found.values()], []), node)


class _Paths(ast.NodeTransformer):
    """Puts a parameter in the place of each thing read, such as `state.players[seat].hand`."""

    def __init__(self, names: set[str]) -> None:
        self.names = names
        self.found: dict[str, tuple[str, ast.expr]] = {}

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            self.generic_visit(node.func)  # A method is a new object each time.
            node.args, node.keywords = (
                [*map(self.visit, node.args)],
                [*map(self.visit, node.keywords)],
            )
            return node
        if not self._is_path(node):
            return self.generic_visit(node)
        name, _ = self.found.setdefault(ast.unparse(node), (f"_{len(self.found)}_", node))
        return ast.Name(name, ast.Load())

    def _is_path(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Subscript):
            return self._is_path(node.value) and self._is_path(node.slice)
        if isinstance(node, ast.Attribute):
            return self._is_path(node.value)
        return isinstance(node, ast.Name) and node.id in self.names


def _names(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _bound(tree: ast.AST) -> Counter[str]:
    """How many times each name is given a value."""
    return Counter(
        node.arg if isinstance(node, ast.arg) else node.id
        for node in ast.walk(tree)
        if isinstance(node, ast.arg) or (isinstance(node, ast.Name) and type(node.ctx) is ast.Store)
    )
