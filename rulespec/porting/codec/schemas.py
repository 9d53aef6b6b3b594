"""JSON Schemas, made from the same shapes as the converters."""

from inspect import getdoc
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
from rulespec.porting.codec.converters import blank, is_flag, is_null, key_of
from rulespec.porting.codec.game_codec import FORMAT, Codec, codec_of

Schema = dict[str, Any]


def schema(game: str, kind: str) -> Schema:
    """The JSON Schema of a game's documents of one kind, such as `schema("forfort", "state")`."""
    codec = codec_of(find_game(game))
    kind = json_values.at("the kind", json_values.word, kind, {each: each for each in codec.types})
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
            self.named["Move"] = {
                "description": "A move in its canonical notation.",
                "type": "string",
                "pattern": r"^P[0-9]+( [-a-zA-Z0-9:/]+)+$",
            }
            return {"$ref": "#/$defs/Move"}
        return self.of(shape_of(self.codec.types[kind]))

    def of(self, shape: Shape) -> Schema:
        if isinstance(shape, IntShape):
            return {"type": "integer", **_bounds(shape.bounds, "minimum", "maximum")}
        if isinstance(shape, TextShape):
            return {"type": "string"}
        if is_flag(shape) or is_null(shape):
            return {"type": "boolean" if is_flag(shape) else "null"}
        if isinstance(shape, OneOf):
            words = {"enum": [str(value) for value in shape.values]}
            cls = type(shape.values[0])
            return words if cls is str else self._name(cls, words)
        if isinstance(shape, TupleShape):
            return self._tuple(shape)
        if isinstance(shape, RecordShape):
            return self._record(shape)
        return {"anyOf": [self.of(option) for option in shape.options]}

    def _tuple(self, shape: TupleShape) -> Schema:
        item = self.of(shape.item)
        if shape.keys is None:
            return {"type": "array", "items": item, **_bounds(shape.length, "minItems", "maxItems")}
        keys = self.of(shape_of(shape.keys))
        table: Schema = {"type": "object", "propertyNames": keys, "additionalProperties": item}
        if blank(shape.item) is None:
            table["required"] = [str(key) for key in shape.keys]
        return table

    def _record(self, shape: RecordShape) -> Schema:
        game, porting, cls = self.codec.game, self.codec.porting, shape.cls
        if cls in porting.spellings:
            return self._name(cls, {"type": "string", "pattern": porting.spellings[cls].pattern})
        properties = {}
        for name, field in shape.fields.items():
            unordered = f"{cls.__name__}.{name}" in porting.sorted_fields | porting.loose_fields
            note = {"description": "In any order."} if unordered else {}
            properties[key_of(game, cls, name)] = self.of(field) | note
        record = self._name(cls, closed(properties, [] if cls is game.options_type else None))
        if cls is game.edition_type:
            return {"anyOf": [{"type": "string", "description": "An edition's name."}, record]}
        return record

    def _name(self, cls: type, body: Schema) -> Schema:
        self.named[cls.__name__] = {"description": getdoc(cls) or cls.__name__, **body}
        return {"$ref": f"#/$defs/{cls.__name__}"}


def _bounds(bounds: Between, low: str, high: str) -> Schema:
    return {key: n for key, n in ((low, bounds.low), (high, bounds.high)) if n is not None}
