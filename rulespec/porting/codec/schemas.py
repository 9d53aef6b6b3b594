"""JSON Schemas, made from the same shapes and conventions as the codec."""

from enum import Enum
from inspect import cleandoc
from typing import Any

from rulespec.core.bounds import (
    Between,
    IntShape,
    OneOf,
    RecordShape,
    Shape,
    TextShape,
    TupleShape,
    shape_of,
)
from rulespec.games import find_game
from rulespec.porting.codec import json_values
from rulespec.porting.codec.conventions import atom, blank, is_null, table_keys, variants
from rulespec.porting.codec.game_codec import FORMAT, Codec, codec_of

Schema = dict[str, Any]


def schema(game: str, kind: str) -> Schema:
    """The JSON Schema of a game's documents of one kind, such as `schema("forfort", "state")`."""
    codec = codec_of(find_game(game))
    kind = json_values.word(kind, "the kind", codec.types)
    definitions = Definitions(codec)
    body: dict[str, Schema] = {"format": {"const": FORMAT}, "game": {"const": codec.game.name}}
    value = definitions.kind(kind)
    if kind == "move":
        value = {"anyOf": [value, definitions.structured_move()]}
    return definitions.whole(kind, closed(body | {kind: value}))


def closed(properties: dict[str, Schema], required: list[str] | None = None) -> Schema:
    """An object with these keys and no other. Unless told, all are required."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties) if required is None else required,
        "additionalProperties": False,
    }


class Definitions:
    """Makes schemas that refer to the model's classes by name, and collects those classes."""

    def __init__(self, codec: Codec, has_bounds: bool = True) -> None:
        self.codec, self.has_bounds = codec, has_bounds
        self.named: dict[str, Schema] = {}

    def whole(self, title: str, body: Schema) -> Schema:
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": f"{self.codec.game.title}: {title}, format {FORMAT}",
            **body,
            "$defs": dict(sorted(self.named.items())),
        }

    def kind(self, kind: str) -> Schema:
        if kind == "move":
            pattern = self.codec.porting.move_pattern
            body = {"type": "string"} | ({"pattern": pattern} if pattern else {})
            return self.define("Move", "A move in its canonical notation.", body)
        return self.of(shape_of(self.codec.types[kind]))

    def structured_move(self) -> Schema:
        body = self.of(shape_of(self.codec.game.move_type))
        return self.define("StructuredMove", "A move as an object.", body)

    def of(self, shape: Shape) -> Schema:
        if isinstance(shape, IntShape):
            return {"type": "integer", **self._bounds(shape.bounds, "minimum", "maximum")}
        if isinstance(shape, TextShape):
            return {"type": "string"}
        if shape is shape_of(bool) or is_null(shape):
            return {"type": "null" if is_null(shape) else "boolean"}
        if isinstance(shape, OneOf):
            words, cls = {"enum": [atom(value) for value in shape.values]}, type(shape.values[0])
            is_whole = issubclass(cls, Enum) and shape is shape_of(cls)
            return self._of_class(cls, words) if is_whole else words
        if isinstance(shape, TupleShape):
            return self._tuple(shape)
        if isinstance(shape, RecordShape):
            return self._record(shape)
        if len(tagged := variants(shape)) == 1:
            return {"anyOf": [self.of(option) for option in shape.options]}
        nulls = [self.of(option) for option in shape.options if is_null(option)]
        return {"anyOf": [closed({tag: self.of(each)}) for tag, each in tagged.items()] + nulls}

    def _tuple(self, shape: TupleShape) -> Schema:
        item = self.of(shape.item)
        if shape.keys is None:
            return {
                "type": "array",
                "items": item,
                **self._bounds(shape.length, "minItems", "maxItems"),
            }
        keys = self.of(shape_of(shape.keys))
        table: Schema = {"type": "object", "propertyNames": keys, "additionalProperties": item}
        if not blank(shape.item):
            table["required"] = list(table_keys(shape))
        return table

    def _record(self, shape: RecordShape) -> Schema:
        spellings, cls = self.codec.porting.spellings, shape.cls
        if cls in spellings:
            return self._of_class(cls, {"enum": list(spellings[cls].words)})
        record = self._of_class(cls, self.in_full(shape))
        if cls is self.codec.game.edition_type:
            named = self.define("EditionName", "An edition's name.", {"type": "string"})
            return {"anyOf": [named, record]}
        return record

    def in_full(self, shape: RecordShape) -> Schema:
        properties, unordered = {}, self.codec.unordered(shape)
        is_options = shape.cls is self.codec.game.options_type
        for key, name in self.codec.keys(shape).items():
            properties[key] = field = self.of(shape.fields[name])
            if f".{key}" in unordered:
                field["description"] = "In any order."
            elif f".{key}[]" in unordered:
                field["description"] = "Each of its lists is in any order."
            if is_options:
                field["default"] = field["enum"][0]
        return closed(properties, [] if is_options else None)

    def _of_class(self, cls: type, body: Schema) -> Schema:
        return self.define(cls.__name__, cleandoc(cls.__doc__ or cls.__name__), body)

    def define(self, name: str, description: str, body: Schema) -> Schema:
        """A reference to this schema, under this name."""
        schema = {"description": description, **body}
        while self.named.setdefault(name, schema) != schema:
            name += "_"  # Two classes may have one name.
        return {"$ref": f"#/$defs/{name}"}

    def _bounds(self, bounds: Between, low: str, high: str) -> Schema:
        ends = ((low, bounds.low), (high, bounds.high))
        return {key: n for key, n in ends if n is not None and self.has_bounds}
