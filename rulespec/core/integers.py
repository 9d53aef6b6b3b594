"""Anything with `__index__`, such as a NumPy integer, becomes a plain `int` at the boundary."""

from operator import index
from typing import Any, TypeVar

from rulespec.core.bounds import (
    IntShape,
    RecordShape,
    Shape,
    TupleShape,
    UnionShape,
    has_shape,
    shape_of,
)
from rulespec.core.words import Word

T = TypeVar("T")


def as_int(value: Any) -> Any:
    """The `int` that a value stands for, or else the value itself, for the caller to refuse.

    A bool or a game's word has `__index__` too, but as a number it is a slip.
    """
    if isinstance(value, bool | Word):
        return value
    try:
        return index(value)
    except TypeError:
        return value


def with_ints(value: T, annotation: Any) -> T:
    """The value with `as_int` applied wherever its type has a number."""
    plain: T = as_shape(value, shape_of(annotation))
    return plain


def as_shape(value: Any, shape: Shape) -> Any:
    """The same for a part of a value."""
    if has_shape(value, shape):
        return value
    match shape:
        case IntShape():
            return as_int(value)
        case TupleShape() if type(value) is tuple:
            return tuple(as_shape(each, shape.item) for each in value)
        case RecordShape(cls, fields) if type(value) is cls:
            return cls(**{n.lstrip("_"): as_shape(getattr(value, n), fields[n]) for n in fields})
        case UnionShape(options):
            tried = (as_shape(value, each) for each in options)
            return next((each for each in tried if has_shape(each, shape)), value)
    # A `Literal` may list numbers.
    return as_int(value) if has_shape(as_int(value), shape) else value
