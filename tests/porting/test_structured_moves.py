"""A move may be an object wherever it may be its notation."""

import json
import re

import pytest
from jsonschema import Draft202012Validator

from rulespec import InvalidInput
from rulespec.games import find_game
from rulespec.porting import from_json, schema
from rulespec.porting.codec.game_codec import codec_of
from rulespec.porting.conformance.client import Client
from rulespec.porting.protocol.server import respond
from rulespec.porting.protocol.structured import with_moves
from rulespec.porting.vectors.vector import read_vectors

NOTATION = re.compile(r'"P[0-9] ')
RAM = {"ram": {"enemy": 1, "target": {"location": "N"}}}


def document(game, move):
    return {"format": 1, "game": game, "move": move}


@pytest.fixture(scope="module")
def vectors(few_vectors):
    return list({v.id.rpartition(".")[0]: v for v in read_vectors(few_vectors)}.values())


@pytest.mark.parametrize(
    ("game", "notation", "move"),
    [
        ("defifoo", "P1 straw A3", {"place": {"seat": 0, "card": "straw", "space": "A3"}}),
        ("defifoo", "P9 forfeit wood", {"forfeit": {"seat": 8, "card": "wood"}}),
        (
            "forfort",
            "P1 use angle:siege/ram ram P2 N",
            {"use": {"seat": 0, "card": "angle:siege/ram", "aim": RAM}},
        ),
    ],
)
def test_a_move_keeps_its_structure(game, notation, move):
    assert codec_of(find_game(game)).structured(notation) == move
    assert str(from_json(json.dumps(document(game, move)))) == notation
    Draft202012Validator(schema(game, "move")).validate(document(game, move))


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ({"disard": {}}, "move has the unknown key 'disard'; did you mean 'discard'?"),
        ({"discard": {"seat": 0}}, "move.discard lacks the key 'card'"),
        ({"discard": {"seat": 0, "card": "army:ram/-"}}, "move.discard.card cannot be read"),
        ({"discard": {"seat": -3, "card": "army"}}, "'P-2' is not a seat"),
        (
            {"use": {"seat": 0, "card": "angle", "aim": {"trebuchet": RAM["ram"] | {"number": 4}}}},
            "move is not a move: it.aim.number must be 1 to 3, not 4",
        ),
    ],
)
def test_what_is_no_move_is_refused(move, message):
    with pytest.raises(InvalidInput, match=re.escape(message)):
        from_json(json.dumps(document("forfort", move)))


@pytest.mark.parametrize("structured", [False, True])
def test_a_port_meets_only_the_form_that_it_asks_for(vectors, structured):
    lines = []

    def port(request):
        lines.append(json.dumps([request, answer := respond(request, structured=structured)]))
        return answer

    client = Client(port)
    assert [v.id for v in vectors if client.examine(v).wrong] == []
    assert bool(NOTATION.search("".join(lines))) != structured
    if not structured:
        assert [json.loads(line)[0] for line in lines[1:]] == [v.question.request for v in vectors]


def test_a_wrong_structured_answer_fails(vectors):
    def port(request):
        answer = respond(request, structured=True)
        if "counts" in answer:
            answer["counts"][0]["count"] += 1
        return answer | ({"moves": answer["moves"][1:]} if "moves" in answer else {})

    client = Client(port)
    asked = [v for v in vectors if v.expect.get("moves") or v.expect.get("counts")]
    assert {client.examine(v).wrong.kind for v in asked} == {"lists", "counts"}


def test_a_stored_vector_keeps_its_id_with_structured_moves(vectors, tmp_path):
    def structured(vector):
        line, form = json.loads(vector.line()), vector.question.codec.structured
        return json.dumps(
            line | {key: with_moves(line[key], form) for key in ("request", "expect")}
        )

    (file := tmp_path / "structured.jsonl").write_text("\n".join(map(structured, vectors)))
    assert [v.id for v in read_vectors(file)] == [v.id for v in vectors]


def test_an_edition_is_not_shown_by_its_name(vectors):
    client = Client(lambda r: respond(r) if r["op"] == "hello" else {"edition": r["name"]})
    (vector,) = (each for each in vectors if each.question.op == "edition")
    assert "the edition in full" in client.examine(vector).wrong.lines[0]
