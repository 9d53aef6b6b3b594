"""A name for everything that a theorem's proof can read, so that it changes when the proof might.

It covers the syntax trees of the functions that the obligations lead to, and the constants and
classes that those name. Wording, comments, layout and files' names play no part. What the
interpreter refuses to read, such as a list, counts only by its type: no proof rests on it.
"""

import ast
import inspect
import sys
import typing
from abc import ABCMeta
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from enum import Enum, EnumType
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType, NoneType
from typing import Any, NamedTuple

import attrs

import rulespec
from rulespec.core.bounds import shape_of
from rulespec.core.frozen import Namespace
from rulespec.core.rules import rules_of
from rulespec.core.source import MISSING, Unsupported, definition, outer_value
from rulespec.symbolic.comparisons import field_names, is_constant
from rulespec.symbolic.primitives import PRIMITIVES
from rulespec.verify.claims.declaring import Theorem, parameters
from rulespec.verify.claims.discovery import is_foundation
from rulespec.verify.proving.obligations import obligations
from rulespec.verify.proving.support import checker_of, contracts, own_contracts

_HOLDERS = ModuleType | Namespace | EnumType
"""What the interpreter reads attributes of, as it reads a global name."""


@cache
def prover() -> str:
    """The prover's own source, and the versions of what it runs on."""
    from rulespec.symbolic.solver import version

    folders = (Path(rulespec.__file__).with_name(each) for each in ("core", "symbolic", "verify"))
    digest = sha256(f"{sys.version} {version()} {attrs.__version__}".encode())
    for file in sorted(file for folder in folders for file in folder.rglob("*.py")):
        digest.update(sha256(file.read_bytes()).digest())
    return digest.hexdigest()


class _Node(NamedTuple):
    """What a value is in itself, what it holds, and the attributes that it may read of anything."""

    text: str
    parts: Sequence[Any] = ()
    attributes: frozenset[str] = frozenset()


class Fingerprints:
    """Of the code as it is when each part is first met."""

    def __init__(self) -> None:
        self._nodes: dict[int, tuple[Any, _Node]] = {}
        self._found: dict[Theorem, str | None] = {}

    def __call__(self, theorem: Theorem) -> str | None:
        """None if some object of the user's cannot be looked at. Then nothing is kept."""
        if theorem not in self._found:
            self._found[theorem] = None
            with suppress(Exception):
                text = "\n".join([prover(), *self._walk([_statement(theorem)])])
                self._found[theorem] = sha256(text.encode()).hexdigest()
        return self._found[theorem]

    def of_value(self, value: Any) -> str:
        """Its `repr` may leave much out, as an edition's does."""
        return sha256("\n".join([ascii(value), *self._walk([value])]).encode()).hexdigest()

    def _walk(self, reached: list[Any]) -> Iterator[str]:
        numbers = {id(reached[0]): 0}
        attributes: set[str] = set()
        looked_up: set[tuple[int, str]] = set()

        def named(value: Any) -> str:
            if type(value) in (NoneType, bool, int, str, range):
                return ascii(value)
            if numbers.setdefault(id(value), len(reached)) == len(reached):
                reached.append(value)
            return f"#{numbers[id(value)]}"

        done = 0
        while done < len(reached):
            while done < len(reached):
                node = self._node(reached[done])
                attributes |= node.attributes
                yield f"{node.text} {' '.join(map(named, node.parts))}"
                done += 1
            # A module or a game that is passed around may be asked for any attribute in the code.
            for number, holder in enumerate(reached[:]):
                for name in sorted(attributes) if isinstance(holder, _HOLDERS) else ():
                    if (number, name) not in looked_up and hasattr(holder, name):
                        looked_up.add((number, name))
                        yield f"#{number}.{name} {named(getattr(holder, name))}"
        # Nothing in an abstract class says which classes count as its own.
        classes = [x for x in (*reached, NoneType, bool, str, tuple, range) if isinstance(x, type)]
        for abstract in (each for each in classes if type(each) is ABCMeta):
            yield str([issubclass(each, abstract) for each in classes])

    def _node(self, value: Any) -> _Node:
        if id(value) not in self._nodes:
            self._nodes[id(value)] = value, _describe(value)
        return self._nodes[id(value)][1]


def _statement(theorem: Theorem) -> tuple[Any, ...]:
    """All that `checking` takes from a theorem."""

    def said(each: Theorem) -> tuple[Any, ...]:
        step = each.step
        typed: list[Any] = [each.claim, *each.also, *filter(None, [each.plan, step and step.ready])]
        types = tuple((claim, *parameters(claim).items()) for claim in typed)
        returns = step and (step.returns, step.focus and (*parameters(step.focus.put).items(),))
        return each.name, each.kind, each.rechecks, types, step, returns, *each.fixed.items()

    def relied_on(user: Theorem) -> tuple[Any, ...]:
        """Which step's proof uses which: a guess about a step relies on its inner steps too."""
        return tuple((said(each), relied_on(each)) for each in user.using)

    goals = tuple(
        (each.formula, each.constants, each.fact, *each.unknowns.items())
        for each in obligations(theorem)
    )
    used = theorem.given, theorem.using, contracts(theorem), own_contracts(theorem)
    return (
        said(theorem),
        (is_foundation(theorem), theorem.split, theorem.of.state_type),
        goals,
        relied_on(checker_of(theorem)) if contracts(theorem) else (),
        *(tuple(map(said, each)) for each in used),
    )


def _describe(value: Any) -> _Node:
    kind = type(value)
    if kind is tuple:
        return _Node("tuple", value)
    if kind is FunctionType and value not in PRIMITIVES:
        return _function(value)
    if kind in (FunctionType, BuiltinFunctionType):
        return _Node(f"{value.__module__}.{value.__qualname__}")
    if kind is MethodType:
        return _Node("method", (value.__func__, value.__self__))
    if origin := typing.get_origin(value):
        return _Node("annotation", (origin, *typing.get_args(value)))
    if isinstance(value, type):
        return _class(value)
    if isinstance(value, Enum):
        truth = _outcome(bool, value), is_constant(value)
        plain = [base.__repr__(value) for base in (int, str) if isinstance(value, base)]
        return _Node(f"member {value.name!r} {truth} {plain}", (kind, value.value))
    if attrs.has(kind) and not isinstance(value, Namespace):
        fields = [getattr(value, each.name, MISSING) for each in attrs.fields(kind)]
        return _Node("record", (kind, *fields))
    return _Node("missing" if value is MISSING else f"a {kind.__module__}.{kind.__qualname__}")


def _class(cls: type) -> _Node:
    text = f"class {cls.__qualname__} {type(cls).__qualname__}"
    parts: list[Any] = list(cls.__bases__)
    if issubclass(cls, Enum):
        text += f" {_outcome(shape_of, cls)}"
        parts += cls
    elif attrs.has(cls) and not issubclass(cls, Namespace):
        text += f" {_outcome(field_names, cls)} {_outcome(shape_of, cls)}"
        for each in inspect.signature(cls).parameters.values():
            parts += [each.name, each.kind.name, each.default]
        if _outcome(shape_of, cls) == "RecordShape":
            parts += typing.get_type_hints(cls, include_extras=True).items()
    else:
        return _Node(f"{text} {cls.__module__}", parts)
    # Reading an attribute that a class lacks raises, and one that is not a field is refused.
    return _Node(f"{text} {[name for name in dir(cls) if not name.startswith('__')]}", parts)


def _outcome(function: Callable[[Any], Any], argument: Any) -> Any:
    try:
        result = function(argument)
    except Exception:
        return "raises"
    return result if isinstance(result, bool | tuple) else type(result).__name__


def _function(function: FunctionType) -> _Node:
    try:
        text, chains, attributes = _syntax(definition(function))
    except Unsupported:
        return _Node("unreadable")
    code = function.__code__
    parts: list[Any] = [function.__defaults__, *(function.__kwdefaults__ or {}).items()]
    for name, *rest in chains:
        value = MISSING
        if name not in code.co_varnames + code.co_cellvars:
            value = outer_value(function, name)
        # `forfort.outcome` leads to that function, and not to all that its module holds.
        while rest and isinstance(value, _HOLDERS):
            value = getattr(value, rest.pop(0), MISSING)
        parts.append(value)
        attributes = attributes.union(rest)
    own = code.co_qualname, "__signature__" in vars(function), [x.id for x in rules_of(function)]
    return _Node(f"{own} {text}", parts, attributes)


@lru_cache(maxsize=4096)
def _syntax(node: ast.FunctionDef) -> tuple[str, list[tuple[str, ...]], frozenset[str]]:
    """Its digest, its names with the attributes after each, and its other attributes."""
    words: list[Any] = []
    chains: dict[tuple[str, ...], None] = {}
    attributes: set[str] = set()

    def visit(each: Any, after: tuple[str, ...] = ()) -> None:
        match each:
            case ast.Raise() | ast.Expr(ast.Constant(str())):
                words.append(type(each).__name__)  # The interpreter reads no more of these.
            case ast.Attribute():
                words.append(f".{each.attr}")
                visit(each.value, (each.attr, *after))
            case ast.Name():
                words.append(f"${each.id}")
                chains[each.id, *after] = None
            case ast.AST():
                attributes.update(after)
                words.append(type(each).__name__)
                for name, field in ast.iter_fields(each):
                    if name not in ("annotation", "type_comment"):
                        visit(field)
            case list():
                words.append(len(each))
                for item in each:
                    visit(item)
            case _:
                words.append((each,))

    visit([node.args, *node.body[ast.get_docstring(node) is not None :]])
    return sha256(ascii(words).encode()).hexdigest(), list(chains), frozenset(attributes)
