"""What is written beside a game's vectors, so that a port can read and judge them on its own."""

import json
from collections.abc import Iterator
from typing import Any

from rulespec.core.bounds import RecordShape, per_seat_field, shape_of, table_size_field
from rulespec.core.options import option_values
from rulespec.games import all_rules
from rulespec.porting.codec.documents import document
from rulespec.porting.codec.game_codec import FORMAT, Codec
from rulespec.porting.codec.json_values import compact
from rulespec.porting.codec.schemas import schema
from rulespec.porting.codec.typescript import declarations
from rulespec.porting.protocol.following import QUESTIONS, STEPS
from rulespec.porting.protocol.operations import OPERATIONS, operations_of
from rulespec.porting.protocol.schemas import protocol_schema, vector_schema
from rulespec.porting.protocol.structured import with_moves
from rulespec.porting.vectors.vector import Vector

_HEADING = """\
{title}: the types of rulespec's port protocol, format {format}.
Generated from schemas/protocol.json. Under the MIT licence: see LICENSE."""

_SETS = ("counts", "moves", "refused", "to_move")
"""The keys of an answer that hold such a list in every game."""


def references(codec: Codec, vectors: list[Vector]) -> Iterator[tuple[str, str]]:
    """Each file's name within the game's folder, and its text."""
    wording = {
        rule.id: {"title": rule.title, "text": rule.text, "standing": rule.standing}
        | {"refusal": rule.refusal, "option": rule.option}
        for rule in all_rules(codec.game)
    }
    yield "rules.json", indented(wording)
    for kind in codec.types:
        yield f"schemas/{kind}.json", indented(schema(codec.game.name, kind))
    yield "schemas/vector.json", indented(vector_schema(codec))
    yield "schemas/protocol.json", indented(protocol := protocol_schema(codec))
    heading = _HEADING.format(title=codec.game.title, format=FORMAT)
    yield "types.d.ts", declarations(protocol, heading)
    yield "moves.json", _entry_a_line(_moves(codec, vectors))
    yield "outcomes.json", _entry_a_line(dict(_outcomes(codec, vectors)))
    yield "unordered.json", indented(unordered(codec))
    yield "game.json", indented(_outline(codec))
    if codec.porting.spellings:
        yield "spellings.json", indented(_spellings(codec))
    if codec.editions:
        yield "edition.json", indented(document(codec, "edition", codec.editions[-1]))


def unordered(codec: Codec) -> list[str]:
    """The path of each list whose order means nothing, from the key that holds the value."""
    paths = (
        codec.unordered(shape_of(annotation), kind) for kind, annotation in codec.types.items()
    )
    return [*_SETS, *(path for each in paths for path in each)]


def _moves(codec: Codec, vectors: list[Vector]) -> dict[str, Any]:
    """One table, since the vectors name a few thousand moves some tens of thousands of times."""
    named: set[str] = set()
    for vector in vectors:
        with_moves(vector.question.request | vector.expect, named.add)
    return {notation: codec.structured(notation) for notation in sorted(named)}


def _outcomes(codec: Codec, vectors: list[Vector]) -> Iterator[tuple[str, Any]]:
    for vector in (each for each in vectors if each.question.op == "play"):
        outcome = codec.game.outcome(vector.expected["state"])
        yield vector.id, None if outcome is None else codec.write("outcome", outcome)


def _spellings(codec: Codec) -> dict[str, Any]:
    return {
        cls.__name__: {word: codec.in_full(each.read(word)) for word in each.words}
        for cls, each in codec.porting.spellings.items()
    }


def _outline(codec: Codec) -> dict[str, Any]:
    """What a runner needs to read a port's `hello`, and to tell which vectors are beyond it."""
    game, built_in = codec.game, codec.porting.edition
    return {
        "operations": operations_of(codec),
        "answers": {op: (key, op == "move") for op, (_, key) in STEPS.items()}
        | {op: (each.gives, each.may_refuse) for op, each in OPERATIONS.items()},
        "questions": QUESTIONS,
        "options": option_values(game.options_type),
        "players": list(game.players),
        "edition": built_in and built_in.name,
        "keys": {kind: _keys(codec, codec.types[kind]) for kind in ("setup", "state")},
        "rule_ids": {typed: id for typed, id in codec.rule_ids.items() if typed != id},
    }


def _keys(codec: Codec, cls: Any) -> dict[str, str | None]:
    """Where a set-up or a state says how many play, with which options and which edition."""
    shape, keys = shape_of(cls), {"players": per_seat_field(cls) or table_size_field(cls)}
    assert isinstance(shape, RecordShape)
    for kind in ("options", "edition"):
        wanted = shape_of(codec.types.get(kind))
        keys[kind] = next((name for name, each in shape.fields.items() if each is wanted), None)
    return keys


def indented(value: Any) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


def _entry_a_line(table: dict[str, Any]) -> str:
    return "{\n" + ",\n".join(f"{compact(k)}:{compact(v)}" for k, v in table.items()) + "\n}\n"
