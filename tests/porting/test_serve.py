import io
import json
from random import Random

import pytest

from rulespec import defifoo
from rulespec.defifoo.rules.setup import DECK
from rulespec.porting import to_json
from rulespec.porting.protocol.server import MOST_BYTES, reply, serve


def test_it_survives_any_bad_request_and_answers_each_with_one_line(suite):
    vector = next(v for v in suite if v.question.op == "perft" and len(v.expect["counts"]) > 20)
    bad = {
        b"rubbish": "not JSON",
        b"\xff\xfe\x00": "not JSON",
        b"[]": "a request is an object",
        b"[" * 100_000: "nested too deeply",
        b"9" * 10_000: "too long",
        b"x" * (3 * MOST_BYTES): "over the limit",
        b'{"op": "hello", "format": 2}': "newer",
        b'{"op": "aply", "game": "defifoo"}': "did you mean 'apply'?",
        b'{"op": "series", "game": "forfort", "outcomes": []}': "op must be",
        b'{"op": "series", "game": "defifoo", "outcomes": []}': "at least one game",
        b'{"op": "edition", "game": "forfort", "name": "box"}': "'box': pass its file",
        b'{"op": "apply", "game": "defifoo"}': "lacks the key 'state'",
        json.dumps(vector.question.request | {"depth": 0}).encode(): "depth must be",
        json.dumps(vector.question.request | {"depth": 50}).encode(): "too deep",
    }
    good = json.dumps({"id": "last", **vector.question.request}).encode()
    serve(io.BytesIO(b"\r\n\n".join([*bad, good])), replies := io.BytesIO())
    *errors, last = map(json.loads, replies.getvalue().splitlines())
    for answer, cause in zip(errors, bad.values(), strict=True):
        assert cause in answer["error"]
    assert last == {"id": "last", **vector.expect}


def test_no_damaged_request_reaches_a_fault_of_ours(suite, damage):
    random = Random(0)
    kinds = list({vector.id.rpartition(".")[0]: vector for vector in suite}.values())
    errors = [
        reply(json.dumps(damage(random.choice(kinds).question.request, random))).get("error", "")
        for _ in range(600)
    ]
    assert not [error for error in errors if "a fault in rulespec" in error]
    assert sum(map(bool, errors)) > 300


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_a_line_may_be_in_any_usual_encoding(encoding):
    ids = ["Défifoo", "à", "œuf à 2 €"]
    lines = [f'{{"id":\u00a0"{id}", "op": "hello"}}\r\n'.encode(encoding) for id in ids]
    serve(io.BytesIO(b"".join(lines)), replies := io.BytesIO())
    assert [json.loads(line)["id"] for line in replies.getvalue().splitlines()] == ids


def test_a_closed_input_is_a_wrong_call(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    assert cli("serve") == (2, "rulespec: standard input is closed\n")


def following(*steps, **changed):
    setup = json.loads(to_json(defifoo.new_setup(2, shuffles=[DECK, DECK])))["setup"] | changed
    steps = [{"op": "move", "move": s} if s[0] == "P" else json.loads(s) for s in steps]
    return reply(json.dumps({"op": "follow", "game": "defifoo", "setup": setup, "steps": steps}))


def test_a_game_is_followed_from_its_set_up():
    move, who, undo = f"P2 forfeit {DECK[0]}", '{"op": "to_move"}', '{"op": "undo"}'
    assert following(move, move, who, undo, who, '{"op": "outcome"}')["answers"] == [
        {"accepted": True},
        {"refused": ["defifoo.one-card-a-round"]},
        {"to_move": [0]},
        {},
        {"to_move": [0, 1]},
        {"outcome": None},
    ]
    _, legal, view = following(move, '{"op": "legal"}', '{"op": "view", "seat": 1}')["answers"]
    assert {each[:2] for each in legal["moves"]} == {"P1"}
    assert view["view"]["face_down"] == {"card": str(DECK[0]), "space": None}
    assert following(who, continents=[])["refused"] == ["defifoo.table-size"]


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        (['{"op": "undo"}'], "steps[0] is an undo, but there is no move to take back"),
        (['{"op": "view"}'], "steps[0] lacks the key 'seat'"),
        (['{"op": "view", "seat": 2}'], "there is no seat 2"),
        (['{"op": "legal", "seat": 0}'], "steps[0] has the unknown key 'seat'"),
        (['{"op": "to-mov"}'], "did you mean 'to_move'?"),
        (["P1 fly"], "steps[0].move cannot be read"),
        (['{"op": "legal"}'] * 2001, "the limit is 2,000"),
    ],
)
def test_a_bad_step_is_named(steps, cause):
    assert cause in following(*steps)["error"]
