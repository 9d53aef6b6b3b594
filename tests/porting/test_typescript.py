"""The written types take every real message, and no wrong card or effect."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from rulespec.porting.codec.typescript import declarations
from rulespec.porting.protocol.server import respond
from rulespec.porting.protocol.structured import with_moves

RAM = {"ram": {"enemy": 1, "target": {"keep": "dungeon"}}}
# A type, a right value of it, and a change that makes the value wrong.
MISTAKES = {
    "defifoo": [
        ("Card", "stone", "stone", "stome"),
        ("State['board']", {"A1": [{"owner": 0, "card": "wood"}]}, "wood", "brick"),
        ("State['board']", {"A1": []}, "A1", "H1"),
        ("StructuredMove", {"forfeit": {"seat": 0, "card": "fire"}}, "fire", "water"),
        ("Options['forfeit']", "any-time", "any-time", "anytime"),
    ],
    "forfort": [
        ("Card", "angle:ram/mason", "mason", "masonry"),
        ("Card", "angle:ram/-", "angle", "army"),
        ("Player['fort']", {"N": ["straight:-/trebuchet3"]}, "3", "4"),
        ("Effect", "siege", "siege", "catapult"),
        ("State['waiting']", {"ram": 1}, "ram", "rum"),
        ("StructuredMove", {"power": {"seat": 0, "aim": RAM}}, "ram", "rum"),
        (
            "StructuredReply",
            {"id": 1, "moves": [{"discard": {"seat": 0, "card": "army"}}]},
            "army",
            "navy",
        ),
        ("Request", {"id": 1, "op": "edition", "game": "forfort", "name": "x"}, "edition", "state"),
    ],
}
MANUAL = Path(__file__).parents[2] / "docs/porting/typescript.md"


def messages(vectors):
    """Each vector, and the protocol's lines for one of each operation, with their types."""
    yield "Reply", {"id": 1} | respond({"op": "hello"})
    yield "StructuredReply", {"id": 1} | respond({"op": "hello"}, structured=True)
    for vector in vectors:
        yield f"{vector.question.op.title()}Vector", json.loads(vector.line())
    for vector in {(each.question.op, *each.expect): each for each in vectors}.values():
        for name, line in (("Request", vector.question.request), ("Reply", vector.expect)):
            yield name, {"id": 1} | line
            yield (
                f"Structured{name}",
                {"id": 1} | with_moves(line, vector.question.codec.structured),
            )


def declaring(types, values):
    lines = (f"export const v{n}: T.{name} = {text};" for n, (name, text) in enumerate(values))
    return "\n".join([f"import type * as T from {json.dumps(str(types))};", *lines])


@pytest.mark.slow
def test_tsc_takes_real_messages_and_refuses_each_mistake(tsc, sample, written, tmp_path):
    wanted = set()
    for game, mistakes in MISTAKES.items():
        real = messages([each for each in sample if each.id.startswith(game)])
        right = [(name, json.dumps(value)) for name, value, *_ in (*real, *mistakes)]
        wrong = [(name, json.dumps(value).replace(*change)) for name, value, *change in mistakes]
        types = written / game / "types.js"
        (tmp_path / f"{game}-right.mts").write_text(declaring(types, right))
        (tmp_path / f"{game}-wrong.mts").write_text(declaring(types, wrong))
        wanted |= {(f"{game}-wrong.mts", str(line)) for line in range(2, len(wrong) + 2)}
    shown = re.search(r"```ts\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    (tmp_path / "manual.mts").write_text(shown.replace("./rulespec-vectors", written.as_posix()))
    errors = tsc(*tmp_path.glob("*.mts"))
    assert set(re.findall(r"^(\S+?)(?:\((\d+),\d+\))?:? (?:error )?TS", errors, re.M)) == wanted, (
        errors
    )


@pytest.mark.slow
@pytest.mark.parametrize("game", MISTAKES)
def test_real_messages_fit_the_schema_that_the_types_come_from(sample, written, game):
    schema = json.loads((written / game / "schemas/protocol.json").read_text(encoding="utf-8"))
    Draft202012Validator.check_schema(schema)
    few = {each.question.op: each for each in reversed(sample) if each.id.startswith(game)}
    for name, value in messages(few.values()):
        validator = Draft202012Validator({"$defs": schema["$defs"], "$ref": f"#/$defs/{name}"})
        validator.validate(value)
        assert not validator.is_valid({"other": 1} | value)


@pytest.mark.slow
def test_what_the_first_release_wrote_fits_todays_schemas(written):
    for line in Path(__file__).with_name("format-1-vectors.jsonl").read_text().splitlines():
        file = written / json.loads(line)["request"]["game"] / "schemas/vector.json"
        Draft202012Validator(json.loads(file.read_text("utf-8"))).validate(json.loads(line))


def test_an_authors_text_stays_in_its_comment_or_string():
    word = {"description": "Ends */ here\u2028 and\nhere.", "enum": ['a"b', 0, True]}
    assert declarations({"$defs": {"Word": word}}, "One\u2028two") == (
        '// One\n// two\n\n/** Ends * / here and here. */\nexport type Word = "a\\"b" | 0 | true;\n'
    )
