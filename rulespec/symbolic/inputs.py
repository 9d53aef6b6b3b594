"""Unknown values of a given shape, and the way back from a solver's answer to real ones."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from enum import IntEnum
from itertools import count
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
from rulespec.symbolic.folds import exists, remembering
from rulespec.symbolic.operators import immutable
from rulespec.symbolic.sequences import LONG, LOOSE, Input
from rulespec.symbolic.terms import (
    Bool,
    Int,
    Term,
    all_of,
    any_of,
    bool_variable,
    both,
    implies,
    int_variable,
    negate,
    table,
)
from rulespec.symbolic.values import (
    Choice,
    Either,
    Instance,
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


def unknown(shape: Shape, name: str, pins: Pins) -> Value:
    """Any value of the shape. Its parts become variables only when they are read."""
    # One object for as many problems as may be, so that they share what is worked out from it.
    pins = {path: case for path, case in pins.items() if path.startswith(name)}
    key = shape, name, *pins.items()
    if key not in _unknowns:
        _unknowns[key] = _unknown(shape, name, pins)
    return _unknowns[key]


def _unknown(shape: Shape, name: str, pins: Pins) -> Value:
    pin = pins.get(name)
    value: Instance | Seq
    match shape:
        case TextShape():
            return Text()
        case IntShape():
            return _unknown_int(shape.bounds, name) if pin is None else pin
        case OneOf():
            immutable(shape.values, shape.name)
            return _one_of(shape.values, name) if pin is None else shape.values[pin]
        case UnionShape():
            if pin is not None:
                rest = {path: case for path, case in pins.items() if path != name}
                return unknown(shape.options[pin], name, rest)
            options = [unknown(each, f"{name}:{k}", {}) for k, each in enumerate(shape.options)]
            return _one_of(options, name)
        case RecordShape(cls, fields):
            field_names(cls)  # Refuses a class that is more than its fields.
            value = Instance(cls, lambda field: unknown(fields[field], f"{name}.{field}", pins))
        case TupleShape(item, bounds):
            if bounds.high is None:
                raise Unsupported(f"the input {name}, a tuple with no bound on its length")
            length = _unknown_int(bounds, f"{name}{LENGTH}") if pin is None else pin
            if isinstance(length, int):
                return tuple(unknown(item, f"{name}[{k}]", pins) for k in range(length))
            value = Input(
                length,
                bounds.high,
                lambda k: unknown(item, f"{name}[{k}]", pins),
                lambda depth: _specimen(item, depth),
            )
    value.origin = shape
    return value


def read_loosely(record: Value, shape: Shape, name: str) -> None:
    """Make a read of a long fixed field at an unknown index give an unrelated unknown item.

    That forgets something, so `unsat` still carries over, and spares merging all the items.
    """
    for field, row in shape.fields.items() if isinstance(shape, RecordShape) else ():
        if isinstance(row, TupleShape) and LONG < (row.length.low or 0) == row.length.high:
            items = field_of(record, field)
            LOOSE.setdefault(id(items), (items, _unrelated_items(row.item, f"{name}.{field}")))


def _unrelated_items(shape: Shape, name: str) -> Callable[[Value], Value]:
    numbers = count()
    return remembering(lambda index: unknown(shape, f"{name}[?{next(numbers)}]", {}))


_specimens = table()


def _specimen(shape: Shape, depth: int) -> Value:
    if (shape, depth) not in _specimens:
        _specimens[shape, depth] = unknown(shape, f"specimen {len(_specimens)}", {})
    return _specimens[shape, depth]


def _unknown_int(bounds: Between, name: str) -> Int:
    if bounds.low is None or bounds.high is None or bounds.high - bounds.low > LONG:
        return int_variable(name, bounds.low, bounds.high)
    value: Int = _one_of(range(bounds.low, bounds.high + 1), name)
    return value


def _one_of(values: Any, name: str) -> Value:
    """The variables are the bits of a position. One that would go past the end is ignored."""
    bits: dict[int, Bool] = {}

    def halve(first: int, place: int, guard: Bool) -> Iterator[tuple[Bool, Value]]:
        if place < 0:
            yield guard, values[first]
        elif first + (1 << place) >= len(values):
            bits.pop(place, None)
            yield from halve(first, place - 1, guard)
        else:
            bit = bool_variable(f"{name}#{place}")
            if first == 0:
                bits[place] = bit
            yield from halve(first, place - 1, both(guard, negate(bit)))
            yield from halve(first + (1 << place), place - 1, both(guard, bit))

    value = select(halve(0, (len(values) - 1).bit_length() - 1, True))
    if isinstance(value, Choice) and all(
        isinstance(v, IntEnum) and v == k for k, v in enumerate(values)
    ):
        value.bits.update(bits)
    return value


_fitting = table()


def fits(value: Value, shape: Shape) -> Bool:
    """`rulespec.core.bounds.fits`, for a value that depends on the inputs."""
    if getattr(value, "origin", None) is shape:
        return True
    key = identity(value), shape
    if key not in _fitting:
        if isinstance(value, Choice | Either):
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
