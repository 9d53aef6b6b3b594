"""Listing legal moves: every value of the move type that the game's `objections` accepts."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from math import prod
from typing import Any

from rulespec.core.bounds import (
    Between,
    IntShape,
    OneOf,
    RecordShape,
    Shape,
    TupleShape,
    UnionShape,
    shape_of,
)
from rulespec.core.errors import InvalidInput

MOST_MOVES = 100_000
"""The most values of a move type, for one seat, that are tried one by one."""


@cache
def every_move(move_type: Any, seat: int) -> tuple[Any, ...]:
    """Every value of the type that this seat makes: by class, then field by field."""
    kinds = [_made_by(kind, seat) for kind in _options(shape_of(move_type))]
    count = sum(_count(kind, kind.cls.__name__) for kind in kinds)
    if count > MOST_MOVES:
        raise InvalidInput(
            f"the move type has {count:,} values for each seat, and at most {MOST_MOVES:,} can "
            "be tried: narrow its bounds, or give define_game `candidates`"
        )
    return tuple(move for kind in kinds for move in _values(kind))


def _options(shape: Shape) -> tuple[Shape, ...]:
    return shape.options if isinstance(shape, UnionShape) else (shape,)


def _made_by(kind: Shape, seat: int) -> RecordShape:
    if not isinstance(kind, RecordShape) or "seat" not in kind.fields:
        raise InvalidInput("every kind of move must be a frozen attrs class with a field `seat`")
    return RecordShape(kind.cls, {**kind.fields, "seat": OneOf((seat,), "the seat")})


def _range(bounds: Between, path: str) -> range:
    if bounds.low is None or bounds.high is None:
        raise InvalidInput(
            f"moves cannot be listed, since {path} has no bounds: "
            "annotate it with Between(low, high), or give define_game `candidates`"
        )
    return range(bounds.low, bounds.high + 1)


def _count(shape: Shape, path: str) -> int:
    match shape:
        case OneOf():
            return len(shape.values)
        case IntShape():
            numbers = _range(shape.bounds, path)
            return numbers.stop - numbers.start
        case RecordShape():
            return prod(_count(each, f"{path}.{name}") for name, each in shape.fields.items())
        case UnionShape():
            return sum(_count(option, path) for option in shape.options)
        case TupleShape():
            items, lengths = _count(shape.item, f"{path}[0]"), _range(shape.length, path)
            if lengths[-1] > 64:
                raise InvalidInput(f"moves cannot be listed, since {path} may be so long")
            return sum(items**length for length in lengths)
    raise InvalidInput(
        f"moves cannot be listed, since {path} is any text: "
        "make it a Literal or an enumeration, or give define_game `candidates`"
    )


def _values(shape: Shape) -> Iterator[Any]:
    match shape:
        case OneOf():
            yield from shape.values
        case IntShape():
            yield from _range(shape.bounds, "")
        case RecordShape():
            for values in product(*map(_values, shape.fields.values())):
                yield shape.cls(**dict(zip(shape.fields, values)))
        case UnionShape():
            yield from dict.fromkeys(x for option in shape.options for x in _values(option))
        case TupleShape():
            for length in _range(shape.length, ""):
                yield from product(_values(shape.item), repeat=length)
