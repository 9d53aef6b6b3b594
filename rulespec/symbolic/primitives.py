"""The functions whose meaning the interpreter knows instead of reading. They are trusted."""

from __future__ import annotations

import inspect
from abc import ABCMeta
from collections.abc import Callable
from enum import EnumType
from functools import lru_cache
from math import inf
from types import UnionType
from typing import Any, get_args

import attrs

from rulespec.core import bounds, frozen, validation
from rulespec.core.errors import InvalidInput
from rulespec.symbolic import integers as n
from rulespec.symbolic.comparisons import as_number, equal, field_names, truth
from rulespec.symbolic.folds import exists, total
from rulespec.symbolic.inputs import fits
from rulespec.symbolic.iteration import Range, iterable, members, numbered
from rulespec.symbolic.operators import immutable, refuse_or_raise
from rulespec.symbolic.paths import Path
from rulespec.symbolic.premises import assume
from rulespec.symbolic.sequences import slots
from rulespec.symbolic.terms import Bool, Term, any_of, both, negate
from rulespec.symbolic.values import (
    Instance,
    Text,
    Unsupported,
    Value,
    branch,
    field_of,
    is_tuple,
    length_of,
    new_record,
    options_of,
    record_class,
    select,
    with_branches,
)


def contains(path: Path, items: Value, wanted: Value) -> Bool:
    return exists(iterable(path, items), lambda item: equal(item, wanted))


def _count(path: Path, items: Value, wanted: Value) -> Value:
    return total(items, lambda item: n.from_truth(equal(item, wanted)))


def _index(path: Path, items: Value, wanted: Value) -> Value:
    found = []
    missing: Bool = True
    for position, (guard, item) in enumerate(slots(items)):
        here = both(guard, equal(item, wanted))
        found.append((both(missing, here), position))
        missing = both(missing, negate(here))
    path.raises(missing)
    return select(found)


METHODS = {"count": _count, "index": _index}


def _range(path: Path, /, *ends: Value) -> Value:
    if len(ends) not in (1, 2):
        raise Unsupported("a range with a step")
    start, stop = (as_number(path, end) for end in (0, *ends)[-2:])
    span = n.subtract(stop, start)
    capacity = max(n.bounds(span)[1], 0)
    if capacity == inf:
        raise Unsupported("a range with no upper bound")
    length = n.choose(n.clamped_cases(span, 0, capacity))
    return Range(numbered(length, capacity, lambda index: n.add(start, index)))


def _isinstance(path: Path, value: Value, classes: Value, /) -> Bool:
    if isinstance(classes, UnionType | tuple):
        options = classes if isinstance(classes, tuple) else get_args(classes)
        return any_of(_isinstance(path, value, each) for each in options)
    if type(classes) not in (type, EnumType, ABCMeta):
        raise Unsupported("isinstance with anything but plain classes")
    return any_of(g for g, each in options_of(value) if issubclass(class_of(each), classes))


def class_of(value: Value) -> type:
    if isinstance(value, Term):
        return bool if value.is_bool else int
    if isinstance(value, Text | Range):
        return str if isinstance(value, Text) else range
    return tuple if is_tuple(value) else record_class(value) or type(value)


_signature = lru_cache(maxsize=256)(inspect.signature)


def construct(path: Path, cls: type, /, *arguments: Value, **keywords: Value) -> Value:
    names = field_names(cls)
    try:
        bound = _signature(cls).bind(*arguments, **keywords)
    except TypeError:
        return path.raises()
    defaulted = [name for name in names if name not in bound.arguments]
    bound.apply_defaults()
    for name in defaulted:
        immutable(bound.arguments[name], name)
    return new_record(cls, {name: bound.arguments[name] for name in names})


def _evolve(path: Path, value: Value, /, **changes: Value) -> Value:
    def one(record: Value) -> Value:
        cls = record_class(record)
        if cls is None or not changes.keys() <= set(field_names(cls)):
            return refuse_or_raise(path, record)
        return changed(record, changes)

    return path.each(one, value)


def changed(record: Value, changes: dict[str, Value], keep_branches: bool = True) -> Value:
    cls = record_class(record)
    assert cls
    names = field_names(cls)
    result = new_record(
        cls, {f: changes[f] if f in changes else field_of(record, f) for f in names}
    )
    if keep_branches and isinstance(record, Instance) and record.options:
        # Put back where it was picked from, it is then seen to differ only in these fields.
        branches = [(guard, changed(each, changes, False)) for guard, each in record.options]
        result = with_branches(result, branches)
    return result


def _abs(path: Path, value: Value, /) -> Value:
    number = as_number(path, value)
    return branch(n.less(number, 0), n.subtract(0, number), number)


def _int(path: Path, value: Value, /) -> Value:
    if any(isinstance(each, str | Text) for _, each in options_of(value)):
        raise Unsupported("int() of text")
    return as_number(path, value)


def _fits(path: Path, /, value: Value, annotation: Any) -> Bool:
    try:
        return fits(value, bounds.shape_of(annotation))
    except InvalidInput:
        raise Unsupported("a check against anything but one type of a game's model") from None


def _expect_state(path: Path, state: Value, cls: type, /) -> None:
    path.raises(any_of(guard for guard, each in options_of(state) if class_of(each) is not cls))


def _expect_move(path: Path, move: Value, annotation: Any, /) -> Value:
    path.raises(negate(_fits(path, move, annotation)))
    return move


def _table_size(path: Path, position: Value, players: range, /) -> Value:
    def one(record: Value) -> Value:
        if (cls := record_class(record)) is None:
            return refuse_or_raise(path, record)
        if name := bounds.per_seat_field(cls):
            return length_of(iterable(path, field_of(record, name)))
        name = bounds.table_size_field(cls)
        return field_of(record, name) if name else players[0]

    return path.each(one, position)


# A primitive takes by keyword only what the real function does.
PRIMITIVES: dict[Any, Callable[..., Value]] = {
    len: lambda path, value, /: length_of(members(path, value)),
    bool: lambda path, value, /: truth(value),
    int: _int,
    type: lambda path, value, /: select((g, class_of(each)) for g, each in options_of(value)),
    abs: _abs,
    range: _range,
    isinstance: _isinstance,
    attrs.evolve: _evolve,
    frozen.evolve: _evolve,
    assume: lambda path, /, premise: path.assumes(truth(premise)),
    bounds.table_size: _table_size,
    bounds.fits: _fits,
    validation.expect_state: _expect_state,
    validation.expect_move: _expect_move,
}
