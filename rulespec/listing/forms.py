"""A move type, taken apart into the forms that a move can have and the values of their fields."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from math import prod
from typing import Any

from attrs import frozen

from rulespec.core.bounds import (
    Between,
    IntShape,
    OneOf,
    RecordShape,
    SeatNumber,
    Shape,
    TupleShape,
    UnionShape,
    shape_of,
)
from rulespec.core.errors import InvalidInput

MOST_MOVES = 100_000
"""The most values that are ever made all at once: of one field, or of a whole move type."""
MOST_LISTED = 5_000_000
"""The most moves of one seat. Listing makes few of them, if it can read the rules."""

_REMEDY = "or give define_game `candidates`"
MOVER = OneOf((), "the seat that moves")


@frozen(eq=False)
class Form:
    """A class of move, with one class chosen wherever a field is a union of classes."""

    cls: type
    fields: dict[str, "Form | Shape"]

    def choices(self) -> Iterator[Shape]:
        """What is left to choose, in the order of the fields."""
        for field in self.fields.values():
            if isinstance(field, Form):
                yield from field.choices()
            elif field is not MOVER:
                yield field

    def make(self, seat: Any, chosen: Iterator[Any], build: Any = lambda cls, x: cls(**x)) -> Any:
        """The move with these values for its `choices`."""
        fields = {}
        for name, field in self.fields.items():
            if isinstance(field, Form):
                fields[name] = field.make(seat, chosen, build)
            else:
                fields[name] = seat if field is MOVER else next(chosen)
        return build(self.cls, fields)

    def moves(self, seat: int, seats: int) -> Iterator[Any]:
        for chosen in product(*(values_of(field, seats) for field in self.choices())):
            yield self.make(seat, iter(chosen))


def forms_of(move_type: Any, seats: int, most: int = MOST_LISTED) -> list[Form]:
    """Raises `InvalidInput` if a seat has endless moves, or more than `most`."""
    kinds = []
    for kind in _options(shape_of(move_type)):
        if not isinstance(kind, RecordShape) or "seat" not in kind.fields:
            raise InvalidInput("a move must be a frozen attrs class with a field `seat`")
        kinds.append(RecordShape(kind.cls, {**kind.fields, "seat": MOVER}))
    count = sum(_count(kind, seats, kind.cls.__name__) for kind in kinds)
    forms = [form for kind in kinds for form in _forms(kind)] if count <= most else []
    if not forms or any(_count(x, seats, "") > MOST_MOVES for f in forms for x in f.choices()):
        raise InvalidInput(
            f"the move type has {count:,} values for each seat, which is too many to try: "
            f"narrow its bounds, {_REMEDY}"
        )
    return forms


def every_move(move_type: Any, seat: int, seats: int) -> Iterator[Any]:
    """Every value of the type that this seat makes at a table of this size, form by form."""
    return (x for form in forms_of(move_type, seats, MOST_MOVES) for x in form.moves(seat, seats))


@cache
def values_of(shape: Shape, seats: int) -> tuple[Any, ...]:
    match shape:
        case OneOf():
            return shape.values
        case IntShape():
            return tuple(_range(shape.bounds, seats, ""))
        case RecordShape():
            rows = product(*(values_of(field, seats) for field in shape.fields.values()))
            return tuple(shape.cls(**dict(zip(shape.fields, row))) for row in rows)
        case TupleShape():
            items, lengths = values_of(shape.item, seats), _range(shape.length, seats, "")
            return tuple(each for length in lengths for each in product(items, repeat=length))
    typed = {(type(x), x): x for option in _options(shape) for x in values_of(option, seats)}
    return tuple(typed.values())


def _options(shape: Shape) -> tuple[Shape, ...]:
    return shape.options if isinstance(shape, UnionShape) else (shape,)


def _forms(record: RecordShape) -> Iterator[Form]:
    def ways(shape: Shape) -> list[Form | Shape]:
        classes = [each for each in _options(shape) if isinstance(each, RecordShape)]
        if isinstance(shape, UnionShape) and len(classes) == len(shape.options):
            return [form for each in classes for form in _forms(each)]
        return [shape]

    for fields in product(*map(ways, record.fields.values())):
        yield Form(record.cls, dict(zip(record.fields, fields)))


def _range(bounds: Between, seats: int, path: str) -> range:
    if bounds == SeatNumber():
        return range(seats)
    if bounds.low is None or bounds.high is None:
        raise InvalidInput(
            f"moves cannot be listed, since {path} has no bounds: "
            f"annotate it with Between(low, high), {_REMEDY}"
        )
    return range(bounds.low, bounds.high + 1)


def _count(shape: Shape, seats: int, path: str) -> int:
    match shape:
        case OneOf():
            return 1 if shape is MOVER else len(shape.values)
        case IntShape():
            numbers = _range(shape.bounds, seats, path)
            return numbers.stop - numbers.start
        case RecordShape():
            return prod(_count(x, seats, f"{path}.{name}") for name, x in shape.fields.items())
        case UnionShape():
            return sum(_count(option, seats, path) for option in shape.options)
        case TupleShape():
            items, lengths = _count(shape.item, seats, path), _range(shape.length, seats, path)
            if lengths[-1] > 64:
                raise InvalidInput(f"moves cannot be listed, since {path} may be so long")
            return sum(items**length for length in lengths)
    raise InvalidInput(
        f"moves cannot be listed, since {path} is any text: "
        f"make it a Literal or an enumeration, {_REMEDY}"
    )
