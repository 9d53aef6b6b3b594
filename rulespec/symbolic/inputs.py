"""Unknown values of a given shape, and the way back from a solver's answer to real ones."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache, partial
from typing import Any

from rulespec.core.bounds import (
    Between,
    IntShape,
    OneOf,
    RecordShape,
    Shape,
    TextShape,
    TupleShape,
    UnionShape,
)
from rulespec.symbolic import integers as n
from rulespec.symbolic.comparisons import field_names
from rulespec.symbolic.folds import exists
from rulespec.symbolic.operators import immutable
from rulespec.symbolic.rows import ROWS, Picked, Variables
from rulespec.symbolic.sequences import LONG, LOOSE, PICKERS, Input
from rulespec.symbolic.terms import (
    Bool,
    Int,
    Term,
    all_of,
    any_of,
    both,
    implies,
    negate,
    table,
)
from rulespec.symbolic.values import (
    Choice,
    Either,
    Instance,
    Member,
    Places,
    Seq,
    Text,
    Unsupported,
    Value,
    field_of,
    identity,
    is_tuple,
    length_of,
    record_class,
    select,
)

LENGTH = "#length"
"""Ends the name of the variable for a tuple's length. No field's name can look like it."""
MOST_CASES = 10_000

Pins = Mapping[str, int]
"""One case of a split: for some paths, which of their `alternatives` is taken."""


def alternatives(shape: Shape) -> range:
    """The cases that a value of this shape splits into: between them they are all its values."""
    match shape:
        case UnionShape():
            return range(len(shape.options))
        case OneOf():
            return range(len(shape.values))
        case IntShape(Between(int(low), int(high))) | TupleShape(_, Between(int(low), int(high))):
            if high - low < MOST_CASES:
                return range(low, high + 1)
    raise Unsupported(f"a split on anything but a choice between at most {MOST_CASES:,} cases")


def cases(shapes: Mapping[str, Shape], paths: tuple[str, ...]) -> Iterator[dict[str, int]]:
    """Every combination of the paths' alternatives. A path that does not exist is not split."""
    if not paths:
        yield {}
        return
    for pins in cases(shapes, paths[:-1]):
        root, *names = paths[-1].split(".")
        shape, walked = shapes.get(root), root
        for name in names:
            if isinstance(shape, UnionShape) and walked in pins:
                shape = shape.options[pins[walked]]
            shape = shape.fields.get(name) if isinstance(shape, RecordShape) else None
            walked += f".{name}"
        if shape is None:
            yield pins
        else:
            yield from ({**pins, paths[-1]: case} for case in alternatives(shape))


_unknowns = table()
_FREE = Variables()


def unknown(shape: Shape, name: str, pins: Pins, made_of: Variables = _FREE) -> Value:
    """Any value of the shape. Its parts become variables only when they are read."""
    # One object for as many problems as may be, so that they share what is worked out from it.
    pins = {path: case for path, case in pins.items() if f"{path}.".startswith(f"{name}.")}
    key = shape, name, *pins.items()
    if key not in _unknowns:
        _unknowns[key] = _unknown(shape, name, pins, made_of)
    return _unknowns[key]


def _unknown(shape: Shape, name: str, pins: Pins, made_of: Variables) -> Value:
    part = partial(unknown, pins=pins, made_of=made_of)
    pin = pins.get(name)
    value: Instance | Seq
    match shape:
        case TextShape():
            return Text()
        case IntShape():
            return _unknown_int(shape.bounds, name, made_of) if pin is None else pin
        case OneOf():
            immutable(shape.values, shape.name)
            return _one_of(shape.values, name, made_of) if pin is None else shape.values[pin]
        case UnionShape():
            if pin is not None:
                rest = {path: case for path, case in pins.items() if path != name}
                return part(shape.options[pin], name, pins=rest)
            options = [part(each, f"{name}:{k}", pins={}) for k, each in enumerate(shape.options)]
            return _one_of(options, name, made_of)
        case RecordShape(cls, fields):
            field_names(cls)  # Refuses a class that is more than its fields.
            value = Instance(cls, lambda field: part(fields[field], f"{name}.{field}"))
        case TupleShape(item, bounds):
            if bounds.high is None:
                raise Unsupported(f"the input {name}, a tuple with no bound on its length")
            length = _unknown_int(bounds, f"{name}{LENGTH}", made_of) if pin is None else pin
            if isinstance(length, int):
                items = tuple(part(item, f"{name}[{k}]") for k in range(length))
                if length > LONG:
                    ROWS[name] = True
                    PICKERS[identity(items)] = cache(partial(_picked, item, name, length, made_of))
                return items
            value = Input(
                length,
                bounds.high,
                lambda k: part(item, f"{name}[{k}]"),
                lambda depth: _specimen(item, depth),
            )
    value.origin = shape
    return value


def _picked(shape: Shape, row: str, length: int, made_of: Variables, places: Places) -> Value:
    name = f"{row}[picked {len(_unknowns)}]"
    return unknown(shape, name, {}, Picked(row, length, name, places, made_of))


def read_loosely(record: Value, shape: Shape, name: str) -> None:
    """Make a read of a long fixed field at an unknown index give an unrelated unknown item.

    That forgets something, so `unsat` still carries over, and spares merging all the items.
    """
    for field, row in shape.fields.items() if isinstance(shape, RecordShape) else ():
        if isinstance(row, TupleShape) and LONG < (row.length.low or 0) == row.length.high:
            items = field_of(record, field)
            LOOSE[id(items)] = items, partial(_unrelated_item, row.item, f"{name}.{field}")


_loose_indices = table()


def _unrelated_item(shape: Shape, row: str, index: Value) -> Value:
    """Problems share names and results, so an index keeps its number for as long as those last."""
    numbers = _loose_indices.setdefault(row, {})
    return unknown(shape, f"{row}[?{numbers.setdefault(identity(index), len(numbers))}]", {})


_specimens = table()


def _specimen(shape: Shape, depth: int) -> Value:
    if (shape, depth) not in _specimens:
        _specimens[shape, depth] = unknown(shape, f"specimen {len(_specimens)}", {})
    return _specimens[shape, depth]


def _unknown_int(bounds: Between, name: str, made_of: Variables) -> Int:
    if bounds.low is None or bounds.high is None or bounds.high - bounds.low > LONG:
        return made_of.number(name, bounds.low, bounds.high)
    value: Int = _one_of(range(bounds.low, bounds.high + 1), name, made_of)
    return value


def _one_of(values: Any, name: str, made_of: Variables) -> Value:
    """The variables are the bits of a position. One that would go past the end is ignored."""
    last = len(values) - 1
    bits = {place: made_of.bit(f"{name}#{place}") for place in reversed(range(last.bit_length()))}

    def guard_of(position: int) -> Bool:
        return all_of(
            bit if position >> place & 1 else negate(bit)
            for place, bit in bits.items()
            if (position >> place | 1) << place <= last
        )

    if not last or not _is_numbered(values):
        return select((guard_of(position), each) for position, each in enumerate(values))
    member = Member(values, guard_of)
    is_highest: Bool = True
    for place, bit in bits.items():
        member.bits[place] = bit if last >> place & 1 else both(bit, negate(is_highest))
        is_highest = both(is_highest, bit) if last >> place & 1 else is_highest
    return member


def _is_numbered(values: Any) -> bool:
    is_one_enum = isinstance(values[0], IntEnum) and len(set(map(type, values))) == 1
    return is_one_enum and all(each == position for position, each in enumerate(values))


_fitting = table()


def fits(value: Value, shape: Shape) -> Bool:
    """`rulespec.core.bounds.fits`, for a value that depends on the inputs."""
    if getattr(value, "origin", None) is shape:
        return True
    key = identity(value), shape
    if key not in _fitting:
        if isinstance(value, Member) and all(fits(x, shape) is True for x in value.members):
            _fitting[key] = True
        elif isinstance(value, Choice | Either):
            _fitting[key] = all_of(implies(g, fits(each, shape)) for g, each in value.options)
        else:
            _fitting[key] = _fits(value, shape)
    result: Bool = _fitting[key]
    return result


def _fits(value: Value, shape: Shape) -> Bool:
    match shape:
        case UnionShape():
            return any_of(fits(value, option) for option in shape.options)
        case TextShape():
            return isinstance(value, Text) or type(value) is str
        case OneOf():
            if isinstance(value, Term):
                wanted = [each for each in shape.values if value.is_bool and type(each) is bool]
                return any_of(value if each else negate(value) for each in wanted)
            return any(type(value) is type(each) and value == each for each in shape.values)
        case IntShape():
            is_int = not value.is_bool if isinstance(value, Term) else type(value) is int
            return is_int and _within(value, shape.bounds)
        case RecordShape():
            return record_class(value) is shape.cls and all_of(
                fits(field_of(value, name), field) for name, field in shape.fields.items()
            )
        case TupleShape(item, bounds):
            if not is_tuple(value):
                return False
            misfit = exists(value, lambda each: negate(fits(each, item)), by_branch=True)
            return both(_within(length_of(value), bounds), negate(misfit))


def _within(value: Int, bounds: Between) -> Bool:
    return both(
        bounds.low is None or n.at_most(bounds.low, value),
        bounds.high is None or n.at_most(value, bounds.high),
    )
