"""Truth, equality and order, with Python's meanings."""

from __future__ import annotations

from abc import ABCMeta
from enum import Enum, EnumType, IntEnum
from functools import cache
from itertools import starmap, zip_longest
from types import FunctionType, NoneType
from typing import Any

import attrs

from rulespec.symbolic import integers as n
from rulespec.symbolic.paths import Path
from rulespec.symbolic.sequences import LONG
from rulespec.symbolic.terms import (
    Bool,
    Int,
    Term,
    all_of,
    any_of,
    both,
    either,
    implies,
    negate,
    same_truth,
    table,
)
from rulespec.symbolic.values import (
    Choice,
    Either,
    Instance,
    Member,
    Text,
    Unsupported,
    Value,
    branches_of,
    capacity_of,
    field_of,
    has_item,
    identity,
    is_tuple,
    item_at,
    length_of,
    options_of,
    record_class,
)


def is_constant(value: Value) -> bool:
    return _is_plain(type(value))  # type: ignore[arg-type]


@cache
def _is_plain(cls: type) -> bool:
    """Whether its values compare, order and add up as the built-in ones do."""
    if not issubclass(cls, Enum):
        return cls in (NoneType, bool, int, str, FunctionType) or issubclass(cls, type)
    own = (base for base in cls.__mro__ if base.__module__ != "enum")
    return not any(vars(base).keys() & _OPERATORS for base in own if base not in (int, str, object))


_OPERATORS = {
    f"__{name}__"
    for name in """eq ne lt le gt ge add radd sub rsub mul rmul floordiv rfloordiv mod rmod neg abs
        int index""".split()  # noqa: SIM905
}


def is_number(value: Value) -> bool:
    return isinstance(value, (int, Term))


def number(value: Value) -> Int:
    if isinstance(value, Term):
        return n.from_truth(value) if value.is_bool else value
    return int(value)


def as_number(path: Path, value: Value) -> Int:
    """The value as an integer. Anything that is not one raises."""
    path.raises(any_of(guard for guard, each in options_of(value) if not is_number(each)))
    return n.choose([(guard, number(each)) for guard, each in options_of(value) if is_number(each)])


@cache
def field_names(cls: Any) -> tuple[str, ...]:
    """The fields of a plain frozen attrs class: one whose behaviour is just its fields."""
    fields = attrs.fields(cls)
    equality = getattr(cls.__eq__, "__code__", None)
    if (
        any(f.converter or f.validator or f.eq_key for f in fields)
        or not all(f.eq and f.init and f.alias == f.name for f in fields)
        or any(isinstance(f.default, attrs.Factory) for f in fields)  # type: ignore[arg-type]
        or any(name in vars(base) for base in cls.__mro__[:-1] for name in _SPECIAL_METHODS)
        or not {"__attrs_attrs__", "__eq__"} <= vars(cls).keys()
        or type(cls) not in (type, ABCMeta)
        or any(isinstance(getattr(cls, f.name, None), property) for f in fields)
        or cls.__lt__ is not vars(object)["__lt__"]
        or cls.__setattr__ is object.__setattr__
        or not (equality and equality.co_filename.startswith("<attrs"))
    ):
        raise Unsupported(f"{cls.__name__}, which is more than a plain frozen attrs class")
    return tuple(f.name for f in fields)


_SPECIAL_METHODS = (
    *("__attrs_pre_init__", "__attrs_post_init__", "__attrs_init__", "__bool__", "__len__"),
    *("__iter__", "__getitem__", "__contains__", "__add__", "__radd__", "__index__", "__call__"),
    *("__new__", "__getattr__", "__getattribute__"),
)


def truth(value: Value) -> Bool:
    if isinstance(value, Choice):
        return any_of(both(guard, truth(each)) for guard, each in value.options)
    if isinstance(value, Term):
        return value if value.is_bool else either(n.less(0, value), n.less(value, 0))
    if is_tuple(value):
        return n.less(0, length_of(value))
    if cls := record_class(value):
        field_names(cls)
        return True
    if is_constant(value):
        return bool(value)
    raise Unsupported(f"the truth of a {type(value).__name__}")


_equalities = table()


def equal(first: Value, second: Value) -> Bool:
    if first is second:
        return True
    if is_constant(first) and is_constant(second):
        return bool(first == second)
    key = frozenset((identity(first), identity(second)))
    if key not in _equalities:
        _equalities[key] = _equal(first, second)
    result: Bool = _equalities[key]
    return result


def _equal(first: Value, second: Value) -> Bool:
    if bits := _bit_by_bit(first, second):
        # A chain of equalities then needs no trying of every member in turn.
        return all_of(starmap(same_truth, [*bits, (_is_none(first), _is_none(second))]))
    for member, other in ((first, second), (second, first)):
        if type(member) is Member and is_constant(other):
            return any_of(member.guard_of(each) for each in member.members if each == other)
    if isinstance(first, Choice) or isinstance(second, Choice):
        return any_of(
            all_of((same, mine, theirs))
            for mine, left in options_of(first)
            for theirs, right in options_of(second)
            if (same := equal(left, right)) is not False
        )
    if isinstance(first, Either) or isinstance(second, Either):
        return _equal_branches(first, second)
    for side in (first, second):
        if isinstance(side, Text) or not (
            is_constant(side) or is_number(side) or is_tuple(side) or record_class(side)
        ):
            raise Unsupported(f"comparing a {type(side).__name__}")
    if isinstance(first, Term) and isinstance(second, Term) and first.is_bool and second.is_bool:
        return same_truth(first, second)
    if is_number(first) and is_number(second):
        return n.same_number(number(first), number(second))
    if is_tuple(first) and is_tuple(second):
        return _equal_items(first, second)
    names = [field_names(cls) for side in (first, second) if (cls := record_class(side))]
    if not names or record_class(first) is not record_class(second):
        return False
    # A record picked from a pile plainly equals the one it is: saying so spares the solver.
    is_picked = (
        guard
        for merged, other in ((first, second), (second, first))
        if isinstance(merged, Instance)
        for guard, each in merged.options
        if each is other
    )
    alike = all_of(equal(field_of(first, name), field_of(second, name)) for name in names[0])
    return any_of([alike, *is_picked])


def _equal_items(first: Value, second: Value) -> Bool:
    same = n.same_number(length_of(first), length_of(second))
    shared = range(0 if same is False else min(capacity_of(first), capacity_of(second)))
    items = (
        implies(has_item(first, k), equal(item_at(first, k), item_at(second, k))) for k in shared
    )
    return both(same, all_of(items))


def _equal_branches(first: Value, second: Value) -> Bool:
    pairs = [(mine, theirs) for mine in branches_of(first) for theirs in branches_of(second)]
    are_short = is_tuple(first) and is_tuple(second) and capacity_of(first) <= LONG
    if are_short and len(pairs) > _MOST_PAIRS:
        are_one = (both(mine[0], theirs[0]) for mine, theirs in pairs if mine[1] is theirs[1])
        return any_of([_equal_items(first, second), *are_one])
    return all_of(
        implies(guard, equal(left, right))
        for (mine, left), (theirs, right) in pairs
        if (guard := both(mine, theirs)) is not False
    )


_MOST_PAIRS = 1000


def _bit_by_bit(first: Value, second: Value) -> list[tuple[Bool, Bool]]:
    if not (_width(first) and _width(second)):
        return []
    return list(zip_longest(bits_of(first), bits_of(second), fillvalue=False))


def bits_of(value: Value) -> list[Bool]:
    """From the lowest up, if it is a choice of members of an `IntEnum`. For None all are false."""
    return [_bit(value, place) for place in range(_width(value))]


def _width(value: Value) -> int:
    if not isinstance(value, Choice):
        return 0
    members = value.members if type(value) is Member else [x for _, x in value.options]
    members = [each for each in members if each is not None]
    are_numbered = all(isinstance(each, IntEnum) and each >= 0 for each in members)
    return max(members, default=0).bit_length() if are_numbered else 0


def _is_none(value: Choice) -> Bool:
    return type(value) is not Member and any_of(g for g, each in value.options if each is None)


def _bit(member: Value, place: int) -> Bool:
    if not isinstance(member, Choice):
        # Anything but a number is here only under a guard that is plainly false.
        return isinstance(member, int) and bool(member >> place & 1)
    if place not in member.bits:
        options = member.merged_from or member.options
        member.bits[place] = any_of(both(guard, _bit(each, place)) for guard, each in options)
    return member.bits[place]


def identical(first: Value, second: Value) -> Bool:
    """`is`, for None, True, False, functions, plain classes and members of enumerations only."""

    def one(left: Value, right: Value) -> Bool:
        kinds = [bool if type(x) is Term and x.is_bool else type(x) for x in (left, right)]
        if kinds == [bool, bool]:
            return same_truth(left, right)
        if any(
            kind in (bool, type(None), FunctionType, type, EnumType) or issubclass(kind, Enum)
            for kind in kinds
        ):
            return left is right
        raise Unsupported("'is' between values that are not None, a bool or an enum member")

    return any_of(
        all_of((mine, theirs, one(left, right)))
        for mine, left in options_of(first)
        for theirs, right in options_of(second)
    )


def precedes(path: Path, first: Value, second: Value, or_equal: bool = False) -> Bool:
    """`first < second`, or `<=`."""
    if type(first) is type(second) is Member and (
        bits := _bit_by_bit(*((second, first) if or_equal else (first, second)))
    ):
        is_less: Bool = False
        for mine, theirs in bits:
            is_less = either(both(negate(mine), theirs), both(same_truth(mine, theirs), is_less))
        return negate(is_less) if or_equal else is_less
    if all(is_number(each) for side in (first, second) for _, each in options_of(side)):
        compare = n.at_most if or_equal else n.less
        return compare(as_number(path, first), as_number(path, second))

    def one(left: Value, right: Value) -> Value:
        if is_number(left) and is_number(right):
            return precedes(path, left, right, or_equal)
        if is_tuple(left) and is_tuple(right):
            return _tuple_precedes(path, left, right, or_equal)
        if any(
            isinstance(side, str | Text | Enum) and not is_number(side) for side in (left, right)
        ):
            raise Unsupported("ordering text")
        for side in (left, right):
            truth(side)  # Refuses what might define an order of its own.
        return path.raises()

    return truth(path.each(one, first, second))


def _tuple_precedes(path: Path, first: Value, second: Value, or_equal: bool) -> Bool:
    lengths = length_of(first), length_of(second)
    tied: Bool = True
    decided = []
    for k in range(min(capacity_of(first), capacity_of(second))):
        left, right = item_at(first, k), item_at(second, k)
        same = either(any_of(n.at_most(length, k) for length in lengths), equal(left, right))
        differs = both(tied, negate(same))
        decided.append(both(differs, truth(path.under(differs, precedes, path, left, right))))
        tied = both(tied, same)
    return any_of([*decided, both(tied, (n.at_most if or_equal else n.less)(*lengths))])
