"""The suite as a directory that needs no Python."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from rulespec.files import new_directory, write_text
from rulespec.games import all_rules
from rulespec.porting.codec.documents import document
from rulespec.porting.codec.game_codec import FORMAT, Codec
from rulespec.porting.codec.schemas import Definitions, Schema, closed, schema
from rulespec.porting.protocol.following import STEPS
from rulespec.porting.protocol.operations import OPERATIONS, operations_of
from rulespec.porting.vectors.vector import Vector

_README = """\
# rulespec test vectors, format {format}

- `GAME/OPERATION.jsonl`: one vector a line. Give `request` to your port and compare its answer
  with `expect`. Of the rules in `refused`, a port may cite any.
- `GAME/rules.json`: the wording of each rule that a vector names.
- `GAME/schemas/`: JSON Schemas. A list described as "In any order." is sorted here; a port's
  need not be, and neither need a list of legal moves.
- `manifest.json`: the files, and how many vectors each holds.
- `LICENSE`: the terms on which you may copy and ship these files. Keep it with them.

The porting guide in rulespec's documentation describes every key.
{notices}"""


def write_suite(vectors: list[Vector], path: Path, overwrite: bool = False) -> list[str]:
    """Write the directory, whole or not at all. Returns the notices that its user should see."""
    files: dict[str, list[Vector]] = defaultdict(list)
    codecs: dict[str, Codec] = {}
    notices: dict[str, None] = {}
    for vector in vectors:
        question, game = vector.question, vector.question.codec.game
        files[f"{game.name}/{question.op}.jsonl"].append(vector)
        codecs[game.name] = question.codec
        if notice := question.notice:
            notices[notice] = None
    with new_directory(path, overwrite) as draft:
        for name, held in files.items():
            write_text(draft / name, "".join(f"{vector.line()}\n" for vector in held))
        for name, codec in codecs.items():
            _write_references(codec, draft / name)
        counts = {name: len(held) for name, held in files.items()}
        manifest = {"format": FORMAT, "notices": [*notices], "files": counts}
        for codec in codecs.values():
            manifest |= codec.stamp()
        _write(draft / "manifest.json", manifest)
        told = "".join(f"\n{notice}\n" for notice in notices)
        write_text(draft / "README.md", _README.format(format=FORMAT, notices=told))
        write_text(draft / "LICENSE", Path(__file__).with_name("LICENSE").read_text("utf-8"))
    return list(notices)


def _write_references(codec: Codec, folder: Path) -> None:
    wording = {
        rule.id: {"title": rule.title, "text": rule.text, "standing": rule.standing}
        | {"refusal": rule.refusal, "option": rule.option}
        for rule in all_rules(codec.game)
    }
    _write(folder / "rules.json", wording)
    for kind in codec.types:
        _write(folder / "schemas" / f"{kind}.json", schema(codec.game.name, kind))
    _write(folder / "schemas" / "vector.json", vector_schema(codec))
    if codec.editions:
        _write(folder / "edition.json", document(codec, "edition", codec.editions[-1]))


def _write(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value, indent=2, ensure_ascii=False) + "\n")


def vector_schema(codec: Codec) -> Schema:
    """The schema of one line, whose `request` and `expect` are also the protocol's messages."""
    definitions = Definitions(codec)
    kinds = {kind: definitions.kind(kind) for kind in codec.types}
    texts = _list({"type": "string"})
    number: Schema = {"type": "integer", "minimum": 0}
    values: dict[str, Schema] = kinds | {
        "name": {"type": "string"},
        "seat": number,
        "depth": number,
        "moves": _list(kinds["move"]),
        "outcomes": _list(kinds["outcome"]),
        "outcome": {"anyOf": [kinds["outcome"], {"type": "null"}]},
        "counts": {
            "type": "object",
            "propertyNames": kinds["move"],
            "additionalProperties": number,
        },
    }
    values |= {"accepted": {"const": True}, "to_move": _list(number)}
    steps = [
        closed({"op": {"const": op}} | {key: values[key] for key in takes})
        for op, (takes, _) in STEPS.items()
    ]
    answers = [closed({key: values[key]} if key else {}) for _, key in STEPS.values()]
    values["steps"] = _list({"anyOf": steps})
    values["answers"] = _list({"anyOf": [*answers, closed({"refused": texts})]})
    lines = []
    for name in operations_of(codec):
        op = OPERATIONS[name]
        asked: Schema = {"op": {"const": name}, "game": {"const": codec.game.name}}
        asked |= {key: {"const": value} for key, value in codec.stamp(named=False).items()}
        takes = {key: values[key] for key in op.takes}
        exchanges = [(takes, {op.gives: values[op.gives]})]
        if op.may_refuse:
            # A set-up that is to be refused may well be out of bounds.
            loose: Schema = {"setup": {"type": "object"}} if "setup" in takes else {}
            exchanges.append((takes | loose, {"refused": texts}))
        for request, expect in exchanges:
            lines.append(
                {"properties": {"request": closed(asked | request), "expect": closed(expect)}}
            )
    about: Schema = {
        "id": {"type": "string"},
        "format": {"const": FORMAT},
        "sources": texts,
        "rules": texts,
        **{key: {"type": "string"} for key in codec.stamp()},
    }
    parts = {"request": {"type": "object"}, "expect": {"type": "object"}}
    return definitions.whole("vector", closed(about | parts) | {"anyOf": lines})


def _list(item: Schema) -> Schema:
    return {"type": "array", "items": item}
