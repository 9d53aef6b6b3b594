"""Types with their size bounds, read from annotations.

The bounds written on the models' fields are the only ones there are: input is checked against
them, the prover takes its inputs from them, and the invariant proves that play stays within them.
"""

import types
import typing
from collections.abc import Callable, Iterator
from enum import CONFORM, STRICT, Enum, Flag
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, Literal

import attrs
from attrs import frozen

from rulespec.core.errors import InvalidInput
from rulespec.core.frozen import is_frozen


@frozen
class Between:
    """Bounds, both included, on an int's value or on a tuple's length."""

    low: int | None = None
    high: int | None = None

    def __contains__(self, number: int) -> bool:
        return (self.low is None or self.low <= number) and (
            self.high is None or number <= self.high
        )

    def __str__(self) -> str:
        if self.low == self.high:
            return str(self.low)
        if self.high is None:
            return f"at least {self.low}"
        return f"{self.low} to {self.high}" if self.low is not None else f"at most {self.high}"


@frozen
class PerSeat(Between):
    """Marks the tuple with one item for each player, whose length is the size of the table."""


@frozen
class TableSize(Between):
    """Marks the number that says how many play, where no tuple has an item for each player."""


@frozen
class SeatNumber(Between):
    """Marks a number that is a seat, so that 0 is written `P1`.

    In a move it needs no bounds: the rules judge any number, and the table's seats are listed.
    """


@frozen
class OnePer:
    """Marks a tuple with one item for each member of an enumeration, which indexes it."""

    keys: type[Enum]


Count = Annotated[int, Between(0)]


@frozen(eq=False)
class IntShape:
    bounds: Between


@frozen(eq=False)
class TextShape:
    pass


@frozen(eq=False)
class OneOf:
    """An enumeration, a literal, a bool or None."""

    values: tuple[Any, ...]
    name: str


@frozen(eq=False)
class TupleShape:
    item: "Shape"
    length: Between
    keys: type[Enum] | None = None


@frozen(eq=False)
class RecordShape:
    cls: type
    fields: dict[str, "Shape"]


@frozen(eq=False)
class UnionShape:
    options: tuple["Shape", ...]


Shape = IntShape | TextShape | OneOf | TupleShape | RecordShape | UnionShape


def shape_of(annotation: Any) -> Shape:
    return _shape_of(annotation)


@cache
def _shape_of(annotation: Any) -> Shape:
    mark = None
    if typing.get_origin(annotation) is Annotated:
        marks = (each for each in annotation.__metadata__ if isinstance(each, Between | OnePer))
        annotation, mark = annotation.__origin__, [None, *marks][-1]
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if isinstance(mark, Between) and mark.low is not None and mark.low not in mark:
        raise InvalidInput(f"no number is from {mark}")
    if annotation is int and not isinstance(mark, OnePer):
        return IntShape(mark or Between())
    if annotation is str:
        return TextShape()
    if annotation is bool:
        return OneOf((False, True), "True or False")
    if annotation is None or annotation is types.NoneType:
        return OneOf((None,), "None")
    if origin is Literal:
        return OneOf(arguments, " or ".join(map(repr, arguments)))
    if origin in (typing.Union, types.UnionType):
        return UnionShape(tuple(shape_of(option) for option in arguments))
    if origin is tuple and arguments[1:] == (...,):
        if isinstance(mark, OnePer):
            size = len(mark.keys)
            return TupleShape(shape_of(arguments[0]), Between(size, size), mark.keys)
        length = attrs.evolve(mark, low=max(mark.low or 0, 0)) if mark else Between(0)
        return TupleShape(shape_of(arguments[0]), length)
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return OneOf(_members(annotation), _class_name(annotation))
    if isinstance(annotation, type) and attrs.has(annotation):
        hints = typing.get_type_hints(annotation, include_extras=True)
        fields = {field.name: shape_of(hints[field.name]) for field in attrs.fields(annotation)}
        return RecordShape(annotation, fields)
    raise InvalidInput(f"{annotation!r} is not a type that a game's model can use")


def _members(cls: type[Enum]) -> tuple[Enum, ...]:
    """Every value of an enumeration. A flag's are all its combinations, the empty one too."""
    if issubclass(cls, Flag):
        mask = reduce(or_, (each.value for each in cls.__members__.values()), 0)
        if vars(cls)["_boundary_"] not in (STRICT, CONFORM) or not 0 <= mask < 256:
            raise InvalidInput(
                f"{cls.__name__} has too many values to list: a flag needs "
                "boundary=enum.STRICT, and values below 256"
            )
        return tuple(cls(number) for number in range(mask + 1) if number | mask == mask)
    if not len(cls):
        raise InvalidInput(f"{cls.__name__} has no members")
    return tuple(cls)


def per_seat_field(cls: Any) -> str | None:
    return _per_seat_field(cls)


@cache
def _per_seat_field(cls: Any) -> str | None:
    fields = getattr(shape_of(cls), "fields", {}).items()
    return next((name for name, x in fields if type(getattr(x, "length", None)) is PerSeat), None)


def table_size_field(cls: Any) -> str | None:
    fields = getattr(shape_of(cls), "fields", {}).items()
    return next((name for name, x in fields if type(getattr(x, "bounds", None)) is TableSize), None)


def table_size(position: Any, players: range) -> int:
    """What its `PerSeat` or `TableSize` field says or, with neither, the one number allowed."""
    if name := _per_seat_field(position.__class__):
        return len(getattr(position, name))
    name = table_size_field(position.__class__)
    return getattr(position, name) if name else players[0]


def stated_table_size(record: Any) -> int | None:
    """The same for a view, which need not say."""
    is_stated = per_seat_field(type(record)) or table_size_field(type(record))
    return table_size(record, range(0)) if is_stated else None


def field_of_type(record: Any, kind: Any) -> str | None:
    fields = getattr(shape_of(record.__class__), "fields", {}).items()
    return next((name for name, shape in fields if shape is shape_of(kind)), None)


def classes_of(record: Any) -> tuple[type, ...]:
    """Its class, then that of each record which it holds in a field that allows several."""
    fields = getattr(shape_of(record.__class__), "fields", {}).items()
    parts = (getattr(record, name) for name, shape in fields if isinstance(shape, UnionShape))
    return (type(record), *(type(part) for part in parts if attrs.has(type(part))))


def fits(value: object, annotation: Any) -> bool:
    """Whether a value has this type, all the way down, and keeps within its bounds."""
    return _test(shape_of(annotation), True)(value)


def has_shape(value: object, shape: Shape) -> bool:
    """Whether a value has this shape's type, all the way down, whatever its bounds."""
    return _test(shape, False)(value)


def expect(value: object, annotation: Any, name: str, bounds: bool = True) -> None:
    """Raise, with the path to the first fault, unless the value fits."""
    for misfit in _misfits(value, shape_of(annotation), name, bounds):
        raise InvalidInput(misfit)


@cache
def _test(shape: Shape, bounds: bool) -> Callable[[Any], bool]:
    """Compiled once for each shape, since every audit of a position checks all of it."""
    scope: dict[str, Any] = {}

    def named(value: object) -> str:
        scope[name := f"c{len(scope)}"] = value
        return name

    def within(number: str, allowed: Between) -> str:
        limits = ((">=", allowed.low), ("<=", allowed.high)) if bounds else ()
        return "".join(f" and {number} {sign} {named(x)}" for sign, x in limits if x is not None)

    def code(x: str, shape: Shape) -> str:
        match shape:
            case OneOf(values):
                # With their types, since 1, True and an enumeration's member can be equal.
                kinds = {k: {v for v in values if type(v) is k} for k in set(map(type, values))}
                tests = (f"type({x}) is {named(k)} and {x} in {named(kinds[k])}" for k in kinds)
                return f"({' or '.join(tests) or False})"
            case TextShape():
                return f"type({x}) is str"
            case IntShape():
                return f"type({x}) is int{within(x, shape.bounds)}"
            case TupleShape():
                items = f"all(map({named(_test(shape.item, bounds))}, {x}))"
                return f"type({x}) is tuple{within(f'len({x})', shape.length)} and {items}"
            case RecordShape() if x != "x" and is_lasting(shape):
                return f"{named(_test(shape, bounds))}({x})"
            case RecordShape(cls):
                fields = (code(f"{x}.{name}", each) for name, each in shape.fields.items())
                return " and ".join((f"type({x}) is {named(cls)}", *fields))
            case UnionShape():
                return f"({' or '.join(code(x, each) for each in shape.options)})"

    test: Callable[[Any], bool] = eval(f"lambda x: {code('x', shape)}", scope)
    return _remembering(test) if is_lasting(shape) else test


def is_lasting(shape: Shape) -> bool:
    """Whether it is a record that holds tuples and cannot change, and so is worth remembering."""
    fields = getattr(shape, "fields", {}).values()
    return any(isinstance(each, TupleShape) for each in fields) and _is_immutable(shape)


def _is_immutable(shape: Shape) -> bool:
    match shape:
        case RecordShape(cls, fields):
            return is_frozen(cls) and all(map(_is_immutable, fields.values()))
        case TupleShape(item):
            return _is_immutable(item)
        case UnionShape(options):
            return all(map(_is_immutable, options))
    return True


def _remembering(test: Callable[[Any], bool]) -> Callable[[Any], bool]:
    """Most of a position is the same objects as the one before. Holding them keeps their ids."""
    passed: dict[int, object] = {}

    def remembered(value: Any) -> bool:
        if id(value) not in passed:
            if not test(value):
                return False
            if len(passed) >= 512:
                passed.clear()
            passed[id(value)] = value
        return True

    return remembered


def _misfits(value: Any, shape: Shape, path: str, bounds: bool) -> Iterator[str]:
    if _test(shape, bounds)(value):
        return
    if not _is_a(value, shape):
        yield f"{path} must be {_describe(shape)}, not {_brief(value)}"
    elif isinstance(shape, UnionShape):
        option = next(option for option in shape.options if _is_a(value, option))
        yield from _misfits(value, option, path, bounds)
    elif isinstance(shape, RecordShape):
        for name, field in shape.fields.items():
            yield from _misfits(getattr(value, name), field, f"{path}.{name}", bounds)
    elif isinstance(shape, IntShape):
        yield f"{path} must be {shape.bounds}, not {_brief(value)}"
    elif isinstance(shape, TupleShape):
        if bounds and len(value) not in shape.length:
            yield f"{path} must hold {shape.length} items, not {len(value)}"
        for index, item in enumerate(value):
            yield from _misfits(item, shape.item, f"{path}[{index}]", bounds)


def _is_a(value: Any, shape: Shape) -> bool:
    """Whether the value is of the right class, whatever it holds."""
    match shape:
        case RecordShape():
            return type(value) is shape.cls
        case TupleShape():
            return type(value) is tuple
        case UnionShape():
            return any(_is_a(value, option) for option in shape.options)
    return _test(shape, False)(value)


def _describe(shape: Shape) -> str:
    match shape:
        case OneOf():
            return shape.name
        case RecordShape():
            return _class_name(shape.cls)
        case TupleShape():
            return "a tuple"
        case IntShape():
            return "a whole number"
        case TextShape():
            return "text"
        case UnionShape():
            return " or ".join(_describe(option) for option in shape.options)


def _class_name(cls: type) -> str:
    package, _, rest = cls.__module__.partition(".")
    return f"a {rest.partition('.')[0] or package}.{cls.__name__}"


def _brief(value: object) -> str:
    if attrs.has(type(value)):
        return _class_name(type(value))
    if isinstance(value, int) and value.bit_length() > 64:
        return "so large a number"
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."
