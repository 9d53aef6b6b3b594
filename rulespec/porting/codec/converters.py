"""cattrs hooks for one game, chosen by the shapes of its model."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import attrs
import cattrs
from cattrs import override
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from rulespec.contract.game import AnyGame
from rulespec.contract.porting import Porting
from rulespec.core.bounds import IntShape, OneOf, RecordShape, Shape, TextShape, TupleShape
from rulespec.core.errors import InvalidInput
from rulespec.core.words import folded, quoted
from rulespec.porting.codec import json_values
from rulespec.porting.codec.json_values import Misfit, within

Convert = Callable[[Any], Any]
Converter = tuple[Convert, Convert]
"""One to read JSON, and one to write it."""


def key_of(game: AnyGame, cls: type, field: str) -> str:
    """A field's key: its own name, or for an option the name that records use."""
    return field.replace("_", "-") if cls is game.options_type else field


def blank(shape: Shape) -> Any:
    """What an entry of a table holds if JSON leaves it out. None if it must be there."""
    if isinstance(shape, TupleShape) and 0 in shape.length:
        return ()
    return 0 if isinstance(shape, IntShape) and 0 in shape.bounds else None


def is_null(shape: Shape) -> bool:
    return isinstance(shape, OneOf) and shape.values == (None,)


def is_flag(shape: Shape) -> bool:
    return isinstance(shape, OneOf) and type(shape.values[0]) is bool


def order(item: Any) -> Any:
    """The key by which a model sorts a zone: a word's rank, or those of a record's words."""
    if attrs.has(type(item)):
        return [part for part in attrs.astuple(item, recurse=False) if isinstance(part, int)]
    return item


class Converters:
    """Makes the hooks for a shape. `editions` are those that JSON may give by name."""

    def __init__(self, game: AnyGame, porting: Porting, editions: tuple[Any, ...]) -> None:
        self.game, self.porting, self.editions = game, porting, editions
        self.converter = cattrs.Converter(detailed_validation=False)

    def for_shape(self, shape: Shape, sort: bool = False) -> Converter:
        if isinstance(shape, IntShape):
            return json_values.whole, int
        if isinstance(shape, TextShape):
            return json_values.text, str
        if is_flag(shape):
            return json_values.flag, bool
        if isinstance(shape, OneOf):
            names = {value: str(value) for value in shape.values}
            known = {name: value for value, name in names.items()}
            return partial(json_values.word, known=known), names.__getitem__
        if isinstance(shape, TupleShape):
            return self._table(shape) if shape.keys else self._list(shape, sort)
        if isinstance(shape, RecordShape):
            if shape.cls in self.porting.spellings:
                return partial(spelled, self.porting.spellings[shape.cls].read), str
            return (
                self._edition(shape) if shape.cls is self.game.edition_type else self.record(shape)
            )
        present = [option for option in shape.options if not is_null(option)]
        if len(present) != 1:
            raise TypeError("JSON has no form for a union, except of one type and None")
        read, write = self.for_shape(present[0])
        return _or_null(read), _or_null(write)

    def record(self, shape: RecordShape) -> Converter:
        readers: dict[str, Any] = {}
        writers: dict[str, Any] = {}
        keys = {name: key_of(self.game, shape.cls, name) for name in shape.fields}
        for name, key in keys.items():
            sort = f"{shape.cls.__name__}.{name}" in self.porting.sorted_fields
            read, write = self.for_shape(shape.fields[name], sort)
            readers[name] = override(rename=key, struct_hook=partial(_field, f".{key}", read))
            writers[name] = override(rename=key, unstruct_hook=write)
        make: Any = make_dict_structure_fn(shape.cls, self.converter, **readers)
        known = dict.fromkeys(keys.values())
        required = () if shape.cls is self.game.options_type else known
        return (
            lambda value: make(json_values.members(value, required, known), shape.cls),
            make_dict_unstructure_fn(shape.cls, self.converter, **writers),
        )

    def _list(self, shape: TupleShape, sort: bool) -> Converter:
        # In a list of zones it is the zones that have no order.
        nested = isinstance(shape.item, TupleShape)
        read_item, write_item = self.for_shape(shape.item, sort and nested)

        def read(value: Any) -> tuple[Any, ...]:
            found: list[Any] = []
            try:
                for item in json_values.items(value):
                    found.append(read_item(item))
            except Misfit as misfit:
                if type(value) is list and len(value) <= json_values.MOST_ITEMS:
                    misfit.path = f"[{len(found)}]{misfit.path}"
                raise
            return tuple(sorted(found, key=order) if sort and not nested else found)

        return read, lambda items: [write_item(item) for item in items]

    def _table(self, shape: TupleShape) -> Converter:
        read_item, write_item = self.for_shape(shape.item)
        keys, empty = dict.fromkeys(map(str, shape.keys or ())), blank(shape.item)

        def read(value: Any) -> tuple[Any, ...]:
            # Some languages have one type for both, and write an empty object as a list.
            found = json_values.members(
                {} if value == [] else value, keys if empty is None else (), keys
            )
            return tuple(
                within(f"[{key}]", read_item, found[key]) if key in found else empty for key in keys
            )

        return read, lambda items: {k: write_item(v) for k, v in zip(keys, items) if v != empty}

    def _edition(self, shape: RecordShape) -> Converter:
        read_whole, write_whole = self.record(shape)
        named = {folded(edition.name): edition for edition in self.editions}
        built_in = self.porting.edition

        def read(value: Any) -> Any:
            if type(value) is not str:
                edition = read_whole(value)
                return next((each for each in self.editions if each == edition), edition)
            if folded(value) not in named:
                raise Misfit(f"names {quoted(value)}: give it in full, or pass it with --edition")
            return named[folded(value)]

        return read, lambda each: each.name if each == built_in else write_whole(each)


def spelled(read: Callable[[str], Any], value: Any) -> Any:
    """What a text in the notation spells."""
    try:
        text = json_values.text(value)
        return _remembered(read, text) if len(text) < 80 else read(text)
    except InvalidInput as error:
        raise Misfit(f"cannot be read: {error.message}") from None


@lru_cache(maxsize=4096)
def _remembered(read: Callable[[str], Any], text: str) -> Any:
    """A state spells the same few cards over and over."""
    return read(text)


def _field(step: str, read: Convert, value: Any, _type: Any) -> Any:
    return within(step, read, value)


def _or_null(hook: Convert) -> Convert:
    return lambda value: None if value is None else hook(value)
