"""A reader and a writer for each kind of shape.

They are made once for a shape and then kept, which is several times faster than looking at the
shape for each value.
"""

import marshal
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from rulespec.core.bounds import OneOf, TupleShape, UnionShape, has_shape, shape_of
from rulespec.core.errors import InvalidInput
from rulespec.porting.codec import json_values
from rulespec.porting.codec.conventions import atom, blank, is_null, rank, table_keys, variants
from rulespec.porting.codec.json_values import brief, listing, members, misfit

Read = Callable[[Any, str], Any]
"""It takes parsed JSON, and the path that an error names."""
Write = Callable[[Any], Any]


class Converter(NamedTuple):
    read: Read
    write: Write
    unordered: tuple[str, ...] = ()
    """The ways down to its lists whose order means nothing, such as `.players[].hand`."""

    def under(self, step: str) -> tuple[str, ...]:
        return tuple(step + path for path in self.unordered)


def one_of(shape: OneOf) -> Converter:
    words = {atom(value): value for value in shape.values if type(atom(value)) is str}

    def read(data: Any, path: str) -> Any:
        if type(data) is str and data in words:
            return words[data]
        if len(words) == len(shape.values) or (words and type(data) is str):
            return words[json_values.word(data, path, words)]
        for value in shape.values:
            if atom(value) == data and (type(value) is bool) == (type(data) is bool):
                return value
        allowed = (True, False) if shape is shape_of(bool) else shape.values
        return json_values.refuse(data, path, listing(brief(atom(each)) for each in allowed))

    return Converter(read, atom)


def spelled(parse: Callable[[str], Any]) -> Converter:
    """A value in the notation. The same few cards and moves come up again and again."""
    remembered = lru_cache(maxsize=4096)(parse)

    def read(data: Any, path: str) -> Any:
        text = json_values.text(data, path)
        try:
            return remembered(text) if len(text) < 100 else parse(text)
        except InvalidInput as error:
            raise misfit(path, f"cannot be read: {error.message}") from None

    return Converter(read, lru_cache(maxsize=4096)(str))


def sequence(shape: TupleShape, item: Converter, sort: bool) -> Converter:
    most, read_item = max(shape.length.high or 0, json_values.MOST_ITEMS), item.read

    def read(data: Any, path: str) -> Any:
        found = [read_item(each, at) for each, at in json_values.items(data, path, most)]
        return tuple(sorted(found, key=rank) if sort else found)

    return Converter(read, lambda value: [*map(item.write, value)], ("",) * sort + item.under("[]"))


def table(shape: TupleShape, item: Converter) -> Converter:
    keys, left_out, (read_item, write_item, _) = table_keys(shape), blank(shape.item), item

    def read(data: Any, path: str) -> Any:
        # Some languages have one type for both, and write an empty object as a list.
        found = members({} if data == [] else data, path, keys, () if left_out else keys)
        return tuple(
            [read_item(found[k], f"{path}[{k}]") if k in found else left_out[0] for k in keys]
        )

    def write(value: Any) -> Any:
        return {key: write_item(each) for key, each in zip(keys, value) if each or not left_out}

    return Converter(read, write, item.under("[]"))


def record(
    cls: type, keys: dict[str, str], fields: dict[str, Converter], has_defaults: bool
) -> Converter:
    """By its key in JSON, `keys` has each field's name and `fields` has its converter."""
    readers = [(key, keys[key].lstrip("_"), each.read) for key, each in fields.items()]
    writers = [(key, keys[key], each.write) for key, each in fields.items()]

    def read(data: Any, path: str) -> Any:
        if type(data) is not dict or data.keys() != keys.keys():
            data = members(data, path, keys, () if has_defaults else keys)
        return cls(**{name: f(data[k], f"{path}.{k}") for k, name, f in readers if k in data})

    unordered = tuple(path for key, each in fields.items() for path in each.under(f".{key}"))
    return Converter(read, lambda x: {k: f(getattr(x, name)) for k, name, f in writers}, unordered)


def remembering(converter: Converter) -> Converter:
    """For an immutable record. Most of each state in a log is the same as in the one before."""
    known: dict[bytes, Any] = {}

    def read(data: Any, path: str) -> Any:
        # Unlike `==`, these bytes tell `true` from 1. Version 2 writes equal data alike.
        if (value := known.get(key := marshal.dumps(data, 2))) is None:
            value = converter.read(data, path)
            if len(known) >= 256:
                known.clear()
            if len(key) < 10_000:
                known[key] = value
        return value

    return converter._replace(read=read)


def union(shape: UnionShape, tagged: dict[str, Converter]) -> Converter:
    takes_null, (first, *others) = any(map(is_null, shape.options)), tagged.values()

    def read(data: Any, path: str) -> Any:
        if data is None and takes_null:
            return None
        if not others:
            return first.read(data, path)
        if len(data := members(data, path, tagged)) != 1:
            raise misfit(path, f"must have one key: {listing(tagged)}")
        ((tag, value),) = data.items()
        return tagged[tag].read(value, f"{path}.{tag}")

    def write(value: Any) -> Any:
        if value is None or not others:
            return None if value is None else first.write(value)
        tag = next(tag for tag, option in variants(shape).items() if has_shape(value, option))
        return {tag: tagged[tag].write(value)}

    paths = (path for tag, each in tagged.items() for path in each.under(f".{tag}" * bool(others)))
    return Converter(read, write, tuple(paths))
