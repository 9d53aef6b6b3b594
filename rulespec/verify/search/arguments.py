"""Values to try for a claim's parameters, when CPython runs it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from math import prod
from random import Random
from typing import Any

import attrs

from rulespec.core.bounds import (
    Between,
    IntShape,
    OneOf,
    RecordShape,
    Shape,
    TextShape,
    TupleShape,
    UnionShape,
    shape_of,
)
from rulespec.verify.search.memo import Slot, remembering

_MOST_NUMBERS = 64
_OPEN_RANGE = 8
"""How many numbers stand for a range with an open end."""
_FEW_PARTS = 3
"""What is found in a record with more kinds of part, such as a player, is remembered."""


class AtHand:
    """The values of each type that occur in some positions, moves, set-ups or outcomes."""

    def __init__(self, *roots: Any) -> None:
        self._roots = [(each, shape_of(each.__class__)) for each in roots if each is not None]
        self._values: dict[Shape, Sequence[Any]] = {}

    def values(self, shape: Shape) -> Sequence[Any]:
        """Every member of an enumeration, every small number, or the records and tuples found."""
        if (found := self._values.get(shape)) is None:
            found = self._values[shape] = self._gather(shape)
        return found

    def _gather(self, shape: Shape) -> Sequence[Any]:
        match shape:
            case OneOf():
                return shape.values
            case IntShape():
                return _numbers(shape.bounds)
            case TextShape():
                return ("",)
            case UnionShape():
                return [value for option in shape.options for value in self.values(option)]
        found = [_finder(its, shape)[0](x) for x, its in self._roots if shape in parts_of(its)]
        return found[0] if len(found) == 1 else _distinct(sum(found, ()))

    def every(self, shapes: Sequence[Shape]) -> Iterator[tuple[Any, ...]]:
        return product(*map(self.values, shapes))

    def some(
        self, shapes: Sequence[Shape], most: int, made_up: int, random: Random
    ) -> Iterator[tuple[Any, ...]]:
        """Up to `most` combinations of these values, then so many of made-up ones."""
        pools = [self.values(shape) for shape in shapes]
        if prod(map(len, pools)) <= most:
            yield from product(*pools)
            if all(map(is_listed, shapes)):
                return
        else:
            yield from (tuple(map(random.choice, pools)) for _ in range(most))
        for _ in range(made_up):
            yield tuple(self.made_up(shape, random) for shape in shapes)

    def made_up(self, shape: Shape, random: Random) -> Any:
        """Any value of the type, often one at hand or one that differs from it in a field."""
        like = self.values(shape)
        if like and random.random() < 0.4:
            return random.choice(like)
        match shape:
            case IntShape():
                return _number(shape.bounds, random)
            case UnionShape():
                return self.made_up(random.choice(shape.options), random)
            case TupleShape():
                length = _number(shape.length, random)
                return tuple(self.made_up(shape.item, random) for _ in range(length))
            case RecordShape(_, fields) if like and fields and random.random() < 0.8:
                name = random.choice(list(fields))
                changed = {name: self.made_up(fields[name], random)}
                return attrs.evolve(random.choice(like), **changed)
            case RecordShape(cls, fields):
                return cls(**{name: self.made_up(each, random) for name, each in fields.items()})
        return random.choice(like)


@cache
def _numbers(bounds: Between) -> range:
    low, high = bounds.low, bounds.high
    if low is None:
        low = 0 if high is None or high >= 0 else high
    return range(low, low + _OPEN_RANGE if high is None else min(high + 1, low + _MOST_NUMBERS))


def _number(bounds: Between, random: Random) -> int:
    low = min(-_OPEN_RANGE, (bounds.high or 0) - _OPEN_RANGE) if bounds.low is None else bounds.low
    high = max(low, 0) + 2 * _OPEN_RANGE if bounds.high is None else bounds.high
    return random.choice((low, high)) if random.random() < 0.2 else random.randint(low, high)


def is_listed(shape: Shape) -> bool:
    """Whether `values` gives all that there are."""
    match shape:
        case UnionShape():
            return all(map(is_listed, shape.options))
        case IntShape(Between(int(low), int(high))):
            return high - low < _MOST_NUMBERS
    return isinstance(shape, OneOf)


def _distinct(values: Sequence[Any]) -> tuple[Any, ...]:
    if len(values) < 2:
        return tuple(values)
    # Most repeats are the very same object, which is quicker to see than that two are equal.
    return tuple(dict.fromkeys(dict(zip(map(id, values), values)).values()))


@cache
def _finder(shape: Shape, wanted: Shape) -> Slot:
    """Lists what a record holds of the wanted shape, in order. It is compiled, for speed."""
    scope: dict[str, Any] = {"distinct": _distinct}

    def code(x: str, shape: Shape) -> str:
        if isinstance(shape, UnionShape):
            return joined((x, each) for each in shape.options)
        scope[name := f"c{len(scope)}"] = getattr(shape, "cls", tuple)
        if shape is wanted:
            inner = f"({x},)"
        elif isinstance(shape, TupleShape):
            inner = f"[y for {name}_ in {x} for y in {code(f'{name}_', shape.item)}]"
        elif x != "x" and len(parts_of(shape)) > _FEW_PARTS:
            scope[name] = _finder(shape, wanted)
            return f"{name}[0]({x})"
        else:
            inner = joined((f"{x}.{k}", each) for k, each in getattr(shape, "fields", {}).items())
        return f"({inner} if type({x}) is {name} else ())"

    def joined(parts: Iterable[tuple[str, Shape]]) -> str:
        found = [code(x, each) for x, each in parts if wanted in parts_of(each)]
        return found[0] if len(found) == 1 else f"[*{', *'.join(found)}]"

    return remembering(eval(f"lambda x: distinct({code('x', shape)})", scope))


@cache
def parts_of(shape: Shape) -> frozenset[Shape]:
    """The records and tuples that a value of this shape can be or hold."""
    match shape:
        case UnionShape():
            return frozenset().union(*map(parts_of, shape.options))
        case RecordShape():
            return frozenset([shape]).union(*map(parts_of, shape.fields.values()))
        case TupleShape():
            return parts_of(shape.item) | {shape}
    return frozenset()
