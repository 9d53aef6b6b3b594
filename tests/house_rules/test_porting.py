"""Vectors and the protocol say which house rules they are of."""

import json
import sys
from pathlib import Path

import pytest
from jsonschema import validate

FILES = Path(__file__).parent / "files"
HEAP = FILES / "heap.py"
RULES = """
@replace_rule("heap.limit", "Up to three", "Take up to three.", refusal="four is too many")
def up_to_three(count):
    return count <= 3
"""


@pytest.fixture
def house(heap, written, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    return "--house-rules", written(RULES)


def lines(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


@pytest.mark.slow
def test_vectors_are_marked_and_need_their_house_rules(cli, house):
    assert cli("vectors", "mine", *house)[0] == cli("vectors", "plain", "--game", "heap")[0] == 0
    mine, plain = lines("mine/heap/apply.jsonl"), lines("plain/heap/apply.jsonl")
    stamp = json.loads(Path("mine/manifest.json").read_text())["house_rules"]
    assert {(x["house_rules"], x["request"]["house_rules"]) for x in mine} == {
        (stamp, stamp.removeprefix("mine "))
    }
    assert not {each["id"] for each in mine} & {each["id"] for each in plain}
    assert {"refused": ["heap.house.up-to-three"]} in [each["expect"] for each in mine]
    validate(mine[0], json.loads(Path("mine/heap/schemas/vector.json").read_text()))
    wording = json.loads(Path("mine/heap/rules.json").read_text())
    assert wording["heap.house.up-to-three"]["standing"] == "house"
    assert "heap.limit" not in wording
    assert "needs the house rules" in cli("conform", "--vectors", "mine", "--", "port")[2]
    assert "of the standard game" in cli("conform", "--vectors", "plain", *house, "--", "port")[2]


@pytest.mark.slow
def test_a_stuck_game_stops_simulate_but_not_the_vectors(cli, heap, written):
    file = written("""
        @add_check("heap", "Five", "Nobody takes from five.", refusal="there are five")
        def not_five(state, move):
            return state.stones != 5
    """)
    status, _, err = cli("simulate", "heap", "--policy", "greedy", "--house-rules", file)
    assert status == 2
    assert "mine.py: line 2: under these house rules P1 is to move, but has no legal move" in err
    assert cli("vectors", "suite", "--house-rules", file)[0] == 0
    ends = [each["expect"]["state"]["stones"] for each in lines("suite/heap/play.jsonl")]
    assert set(ends) == {0, 5}


def test_a_trace_needs_its_house_rules(cli, house):
    stamp = json.loads(cli("rule", "--json", *house)[1])["house_rules"]
    first = {"format": 1, "game": "heap", "setup": {}}
    for name, line in {"mine": first | {"house_rules": stamp}, "plain": first}.items():
        Path(name).write_text(f'{json.dumps(line)}\n{{"move": "P1 take 2"}}\n')
    statuses = [
        cli("check", name, *flags)[0] for name in ("mine", "plain") for flags in (house, ())
    ]
    assert statuses == [0, 2, 2, 0]


@pytest.mark.slow
def test_conform_passes_the_variant_and_blames_a_forgotten_house_rule(cli, house):
    def report(*port):
        flags = "--json", "--timeout", 60, "--random-games", 5, *house
        return json.loads(cli("conform", *flags, "--", sys.executable, *port)[1])

    right = report("-m", "rulespec", "serve", "--game-file", HEAP, *house)
    assert (right["ok"], right["house_rules"][:5]) == (True, "mine ")
    assert right["counts"]["passed"] > 100
    wrong = report(FILES / "forgetful_port.py", HEAP)
    assert (wrong["ok"], wrong["groups"][0]["rule"]) == (False, "heap.house.up-to-three")


@pytest.mark.slow
def test_workers_prove_an_outside_game_under_house_rules(cli, house):
    status, out, _ = cli("prove", *house, "-j", 2)
    assert status == 1
    assert "holding: " in out
    assert out.rstrip().endswith("broken by a legal game: heap.two-at-most")
