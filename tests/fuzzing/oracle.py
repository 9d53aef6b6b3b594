"""What is true of a claim, found by running it in CPython on every value.

Nothing here comes from the prover: the decorators, `assume` and the listing of types are its own.
"""

import inspect
from collections import namedtuple
from enum import Enum, Flag
from functools import cache
from itertools import product
from types import FunctionType, NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import attrs

from tests.fuzzing import toy, vocabulary

SOME_INTS = tuple(range(-3, 5))
"""What stands for a plain `int`. Claims that have one can be shown false, but never true."""


@cache
def values(annotation):
    """Every value of a type."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner, bounds = arguments
        numbers = range(bounds.low, bounds.high + 1)
        if inner is int:
            return tuple(numbers)
        items = values(get_args(inner)[0])
        return tuple(each for length in numbers for each in product(items, repeat=length))
    if origin in (Union, UnionType):
        return tuple(each for option in arguments for each in values(option))
    if origin is Literal:
        return arguments
    if issubclass(annotation, Flag):
        return tuple(map(annotation, range(2 ** len(annotation))))
    if issubclass(annotation, Enum):
        return tuple(annotation)
    if attrs.has(annotation):
        fields = (values(field.type) for field in attrs.fields(annotation))
        return tuple(annotation(*each) for each in product(*fields))
    return {int: SOME_INTS, bool: (False, True), NoneType: (None,)}[annotation]


@cache
def deals():
    return tuple(toy.deal(setup) for setup in values(toy.Setup) if toy.is_setup(setup))


@cache
def moves_from(state):
    """Each legal move, with the position after it."""
    return [(m, toy.apply(state, m)) for m in values(toy.Move) if toy.is_legal(state, m)]


def closure(starts, successors):
    found = dict.fromkeys(starts)
    pending = list(found)
    for node in pending:
        for each in successors(node):
            if each not in found:
                found[each] = None
                pending.append(each)
    return pending


@cache
def reachable():
    return closure(deals(), lambda state: (after for _, after in moves_from(state)))


class Excused(Exception):
    """A premise is false."""


def assume(premise):
    if not premise:
        raise Excused


Ghost = namedtuple("Ghost", "start update")


@attrs.frozen
class Declared:
    kind: str
    function: FunctionType
    also: tuple
    ghost: Ghost | None

    def at(self, /, **fixed):
        return self


def _decorator(kind):
    def decorator(name, also=(), ghost=None, given=(), split=()):
        # `given` and `split` are advice to the prover, and change nothing of what is true.
        return lambda function: Declared(kind, function, also, ghost)

    return decorator


KINDS = ("theorem", "invariant", "question", "witness", "refuted")
_NAMES = vars(vocabulary) | {"assume": assume, "Ghost": Ghost} | {k: _decorator(k) for k in KINDS}


def run(source):
    """The names that some source defines."""
    names = dict(_NAMES)
    exec(source, names)
    return names


@attrs.define
class Truth:
    """Each of the first four is an example, or None if there is none."""

    true_of: tuple | None = None
    false_of: tuple | None = None
    raises_on: tuple | None = None
    misleads_on: tuple | None = None
    """The result is a string or a function, or a tuple where the claim returns a display."""
    is_vacuous: bool = False
    """Nothing satisfies the premises of one of its parts."""
    is_exact: bool = True
    """Every value was tried."""


def truth_of(declared, returns_a_display=False):
    truth = Truth()
    misleading = (str, FunctionType, tuple) if returns_a_display else (str, FunctionType)
    for function in (declared.function, *declared.also):
        ghost = declared.ghost if function is declared.function else None
        is_vacuous = True
        for arguments in _arguments(function, ghost, truth):
            try:
                result = function(*arguments)
            except Excused:
                continue
            except Exception:
                truth.raises_on = arguments
                continue
            is_vacuous = False
            if isinstance(result, misleading):
                truth.misleads_on = arguments
            if result:
                truth.true_of = arguments
            else:
                truth.false_of = arguments
        truth.is_vacuous |= is_vacuous
    return truth


def _arguments(function, ghost, truth):
    names = list(inspect.signature(function).parameters)
    types = [function.__annotations__[name] for name in names]
    if int in types or vocabulary.Wall in types:
        truth.is_exact = False
    if ghost:
        return [
            (*node, *rest)
            for rest in product(*map(values, types[2:]))
            for node in _histories(ghost, values(types[1]), rest, truth)
        ]
    if names[:1] == ["state"]:
        return product(reachable(), *map(values, types[1:]))
    if names[:3] == ["before", "move", "after"]:
        steps = [(before, *step) for before in reachable() for step in moves_from(before)]
        return (step + rest for step in steps for rest in product(*map(values, types[3:])))
    return product(*map(values, types))


def _histories(ghost, any_history, rest, truth):
    """Every reachable position, with each history that it can have."""

    def results(function, *arguments):
        try:
            history = function(*arguments, *rest)
        except Excused:
            # A ghost's premise never excuses the claim: the history could now be anything.
            return any_history
        except Exception:
            truth.raises_on = arguments
            return ()
        if (type(history), history) not in typed:
            truth.is_exact = False  # The prover may rightly object that it has left its type.
        return (history,)

    def successors(node):
        before, history = node[:2]
        for move, after in moves_from(before):
            for each in results(ghost.update, history, before, move, after):
                yield after, each, type(each)

    typed = {(type(each), each) for each in any_history}
    starts = [(s, each, type(each)) for s in deals() for each in results(ghost.start, s)]
    return [node[:2] for node in closure(starts, successors)]
