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
    return definitions.whole(kind, closed(body | {kind: definitions.kind(kind)}))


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

    def __init__(self, codec: Codec) -> None:
        self.codec = codec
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
            return self._name("Move", "A move in its canonical notation.", body)
        return self.of(shape_of(self.codec.types[kind]))

    def of(self, shape: Shape) -> Schema:
        if isinstance(shape, IntShape):
            return {"type": "integer", **_bounds(shape.bounds, "minimum", "maximum")}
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
            return {"type": "array", "items": item, **_bounds(shape.length, "minItems", "maxItems")}
        keys = self.of(shape_of(shape.keys))
        table: Schema = {"type": "object", "propertyNames": keys, "additionalProperties": item}
        if not blank(shape.item):
            table["required"] = list(table_keys(shape))
        return table

    def _record(self, shape: RecordShape) -> Schema:
        game, porting, cls = self.codec.game, self.codec.porting, shape.cls
        if cls in porting.spellings:
            return self._of_class(
                cls, {"type": "string", "pattern": porting.spellings[cls].pattern}
            )
        properties = {}
        for key, name in self.codec.keys(shape).items():
            unordered = f"{cls.__name__}.{name}" in porting.sorted_fields | porting.loose_fields
            note = {"description": "In any order."} if unordered else {}
            properties[key] = self.of(shape.fields[name]) | note
        record = self._of_class(cls, closed(properties, [] if cls is game.options_type else None))
        if cls is game.edition_type:
            return {"anyOf": [{"type": "string", "description": "An edition's name."}, record]}
        return record

    def _of_class(self, cls: type, body: Schema) -> Schema:
        return self._name(cls.__name__, cleandoc(cls.__doc__ or cls.__name__), body)

    def _name(self, name: str, description: str, body: Schema) -> Schema:
        schema = {"description": description, **body}
        while self.named.setdefault(name, schema) != schema:
            name += "_"  # Two classes may have one name.
        return {"$ref": f"#/$defs/{name}"}


def _bounds(bounds: Between, low: str, high: str) -> Schema:
    return {key: n for key, n in ((low, bounds.low), (high, bounds.high)) if n is not None}
