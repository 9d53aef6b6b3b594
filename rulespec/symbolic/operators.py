"""Arithmetic, indexing, slicing and attributes, with Python's meanings and Python's errors."""

from __future__ import annotations

import ast
from enum import Enum, EnumType
from types import ModuleType, UnionType

from rulespec.core.frozen import Namespace
from rulespec.core.source import MISSING
from rulespec.symbolic import integers as n
from rulespec.symbolic.comparisons import (
    as_number,
    bits_of,
    field_names,
    is_constant,
    is_number,
    number,
    truth,
)
from rulespec.symbolic.paths import Path
from rulespec.symbolic.rows import INDEX_BITS
from rulespec.symbolic.sequences import LONG, LOOSE, drop, item_among, join, take, trim
from rulespec.symbolic.terms import Bool, Term, both, negate
from rulespec.symbolic.values import (
    Either,
    Unsupported,
    Value,
    capacity_of,
    field_of,
    is_tuple,
    length_of,
    one_of_tuples,
    options_of,
    record_class,
    select,
)


def refuse_or_raise(path: Path, *operands: Value) -> Value:
    """Python's TypeError, once it is sure that the operands could not have meant something."""
    for operand in operands:
        if isinstance(operand, str | type) or (
            isinstance(operand, Enum) and not is_number(operand)
        ):
            raise Unsupported(f"this operation on {operand!r}")
        truth(operand)
    return path.raises()


def arithmetic(path: Path, operator: ast.operator, first: Value, second: Value) -> Value:
    are_classes = all(isinstance(each, type | UnionType | None) for each in (first, second))
    if isinstance(operator, ast.BitOr) and are_classes and (first or second):
        return first | second
    if not isinstance(operator, ast.Add | ast.Sub | ast.Mult | ast.FloorDiv | ast.Mod):
        raise Unsupported(f"the operator {type(operator).__name__}")
    if all(is_number(each) for side in (first, second) for _, each in options_of(side)):
        first, second = as_number(path, first), as_number(path, second)

    def one(left: Value, right: Value) -> Value:
        if is_number(left) and is_number(right):
            return _on_numbers(path, operator, number(left), number(right))
        if isinstance(operator, ast.Add) and is_tuple(left) and is_tuple(right):
            return join(left, right)
        if isinstance(operator, ast.Mult) and (is_tuple(left) or is_tuple(right)):
            if type(left) is tuple and isinstance(right, int):
                return left * right
            raise Unsupported("repeating a tuple, unless it is a fixed one times a constant")
        return refuse_or_raise(path, left, right)

    return path.each(one, first, second)


def _on_numbers(path: Path, operator: ast.operator, left: Value, right: Value) -> Value:
    if isinstance(operator, ast.Add):
        return n.add(left, right)
    if isinstance(operator, ast.Sub):
        return n.subtract(left, right)
    if isinstance(operator, ast.Mult) and not isinstance(left, Term):
        left, right = right, left
    if isinstance(right, Term):
        if not n.cases_of(right):
            raise Unsupported("multiplying or dividing by a number with no small set of values")
        cases = n.cases_of(right)
        return select((g, path.under(g, _on_numbers, path, operator, left, k)) for g, k in cases)
    if isinstance(operator, ast.Mult):
        return n.combine([(right, left)])
    if right == 0:
        return path.raises()
    if isinstance(operator, ast.FloorDiv):
        return n.floor_divide(left, right)
    if cases := n.cases_of(left):
        return select((guard, k % right) for guard, k in cases)
    return n.combine([(1, left), (-right, n.floor_divide(left, right))])


def _positions(items: Value, index: Value) -> list[tuple[Bool, int]]:
    """The cases of an index, with a negative one counted from the end. Too low a one is -1."""
    capacity = capacity_of(items)
    positions = []
    for guard, k in n.clamped_cases(index, -capacity - 1, capacity):
        wrapped = (
            n.clamped_cases(n.add(length_of(items), k), -1, capacity) if k < 0 else [(True, k)]
        )
        positions += [(both(guard, inner), position) for inner, position in wrapped]
    return positions


def item(path: Path, value: Value, index: Value) -> Value:
    def one(items: Value) -> Value:
        if not is_tuple(items):
            return refuse_or_raise(path, items)
        found = []
        for guard, k in _positions(items, as_number(path, index)):
            inside = 0 <= k < capacity_of(items) and n.less(k, length_of(items))
            path.raises(both(guard, negate(inside)))
            if inside is not False:
                found.append((guard, k))
        if len(found) > 1 and id(items) in LOOSE:
            return LOOSE[id(items)][1](index)
        if len(found) > LONG and (bits := bits_of(index)):
            INDEX_BITS.setdefault(tuple(found), bits)
        return item_among(items, tuple(found))

    return path.each(one, value)


def section(path: Path, value: Value, start: Value, stop: Value) -> Value:
    """`value[start:stop]`."""

    def one(items: Value) -> Value:
        if not is_tuple(items):
            return refuse_or_raise(path, items)
        if start is None and type(stop) is int and stop < 0 and capacity_of(items) > LONG:
            return trim(items, -stop)
        ends = []
        for end, default in ((start, 0), (stop, capacity_of(items))):
            filled = select((g, default if each is None else each) for g, each in options_of(end))
            ends.append([(g, max(k, 0)) for g, k in _positions(items, as_number(path, filled))])
        cut = one_of_tuples(
            [
                (guard, drop(take(items, last), first))
                for from_guard, first in ends[0]
                for to_guard, last in ends[1]
                if (guard := both(from_guard, to_guard)) is not False
            ]
        )
        if type(items) is tuple and len(items) > LONG and isinstance(cut, Either):
            cut = Either(cut.options)
            cut.cut_from = items
        return cut

    return path.each(one, value)


def attribute(path: Path, value: Value, name: str) -> Value:
    def one(owner: Value) -> Value:
        if isinstance(owner, ModuleType | Namespace | EnumType):
            found = getattr(owner, name, MISSING)
            return path.raises() if found is MISSING else immutable(found, name)
        cls = record_class(owner)
        if cls and name in field_names(cls):
            return field_of(owner, name)
        example = cls or (() if is_tuple(owner) else 0 if isinstance(owner, Term) else owner)
        if hasattr(example, name) or not (cls or is_constant(example) or example == ()):
            raise Unsupported(f"the attribute {name!r}, which is not a field")
        return path.raises()

    return path.each(one, value)


def immutable(value: Value, name: str) -> Value:
    """A value from outside the function, if it is one that the subset has."""
    if type(value) is tuple:
        for each in value:
            immutable(each, name)
    elif cls := record_class(value):
        for field in field_names(cls):
            immutable(getattr(value, field), name)
    elif not (is_constant(value) or _is_code(value)):
        raise Unsupported(f"{name!r}, which holds a {type(value).__name__}")
    return value


def _is_code(value: Value) -> bool:
    return isinstance(value, ModuleType | Namespace | UnionType | range) or (
        callable(value) and not is_number(value)
    )
