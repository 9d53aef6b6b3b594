"""How each type of a model looks in JSON. Reading, writing and the schemas all follow this."""

from enum import Enum
from functools import cache, lru_cache
from typing import Any

import attrs

from rulespec.authoring.spelling import dashed, word_for
from rulespec.core.bounds import IntShape, OneOf, RecordShape, Shape, TupleShape, UnionShape


@lru_cache(maxsize=None, typed=True)
def atom(value: Any) -> Any:
    """A member of an enumeration is its word in the notation. Other literals stay as they are."""
    return word_for(value) if isinstance(value, Enum) else value


@cache
def record_keys(shape: RecordShape, is_options: bool) -> dict[str, str]:
    """A record's fields by their keys. An option's key is the name that game records use."""
    return {name.replace("_", "-") if is_options else name: name for name in shape.fields}


@cache
def table_keys(shape: TupleShape) -> dict[str, None]:
    return dict.fromkeys(map(atom, shape.keys or ()))


def blank(shape: Shape) -> tuple[Any, ...]:
    """The value, if there is one, that an entry of a table has when JSON leaves it out."""
    if isinstance(shape, TupleShape) and 0 in shape.length:
        return ((),)
    return (0,) if isinstance(shape, IntShape) and 0 in shape.bounds else ()


def is_null(shape: Shape) -> bool:
    return isinstance(shape, OneOf) and shape.values == (None,)


@cache
def variants(shape: UnionShape) -> dict[str, Shape]:
    """Its types but None, by tag. If there are several, a value is written `{TAG: VALUE}`."""
    found: dict[str, Shape] = {}
    for option in (each for each in shape.options if not is_null(each)):
        if isinstance(option, RecordShape):
            tag = dashed(option.cls.__name__)
        elif isinstance(option, OneOf):
            tag = dashed(type(option.values[0]).__name__)
        else:
            tag = {IntShape: "int", TupleShape: "tuple"}.get(type(option), "str")
        found[f"{tag}-{len(found) + 1}" if tag in found else tag] = option
    return found


@lru_cache(maxsize=4096, typed=True)
def rank(item: Any) -> Any:
    """What a list with no order is sorted by: words as declared, records by their simple fields."""
    if isinstance(item, int | str | tuple):
        return item
    if isinstance(item, Enum):
        return [*type(item)].index(item)
    parts = attrs.astuple(item, recurse=False)
    return [rank(part) for part in parts if isinstance(part, int | str | Enum)]
