"""The prover reads the house rules, and never mixes their proofs with the standard game's."""

import json
from pathlib import Path

import pytest

from rulespec import InvalidInput, read_record
from rulespec.house_rules import add_check, replace_rule, standard_function, with_house_rules
from rulespec.verify import audit_game, catalogue, prove, theorem

FILES = Path(__file__).parent / "files"
LIMIT = 2


@pytest.fixture
def generous(heap):
    @replace_rule("heap.limit", "Up to three", "Take up to three.")
    def up_to_three(count):
        return count <= 3

    return with_house_rules("heap", up_to_three, name="generous")


def test_a_replaced_rule_inside_a_step_with_a_contract_is_read(heap):
    left = standard_function("heap.taking")

    @replace_rule("heap.taking", "Stuck", "At five, one stone cannot be lifted.")
    def stuck(stones, count):
        return stones if (stones, count) == (5, 1) else left(stones, count)

    @replace_rule("heap.taking", "One more", "One more stone leaves the heap.")
    def one_more(stones, count):
        return left(stones, count + 1)

    assert prove(heap.ends).status == "proved"
    # With no search, only z3 can find this.
    broken = prove(heap.ends, game=with_house_rules("heap", stuck), search=0)
    assert broken.status == "failed"
    assert "a-take-takes is false" in broken.reason
    kept = prove(heap.ends, game=with_house_rules("heap", one_more))
    assert kept.status == "proved"
    assert {"heap.house.one-more", "heap.taking"} <= set(kept.rules)
    assert prove(heap.ends).as_json().keys() == kept.as_json().keys() - {"house_rules"}


def test_a_proved_invariant_is_not_reused_in_either_direction(heap):
    @replace_rule("heap.taking", "Debt", "The heap may go below nothing.")
    def debt(stones, count):
        return stones - count

    assert prove(heap.two_at_most).status == "proved"
    result = prove(heap.two_at_most, game=with_house_rules("heap", debt))
    assert "rests on what is not proved: heap.well-formed" in result.reason

    @add_check("heap", "One", "Take one.", refusal="only one")
    def just_one(state, move):
        return move.count == 1

    @theorem("heap.one-at-a-time")
    def one_at_a_time(before: heap.State, move: heap.Take, after: heap.State) -> bool:
        return after.stones == before.stones - 1

    assert prove(one_at_a_time, game=with_house_rules("heap", just_one)).status == "proved"
    assert prove(one_at_a_time).status == "failed"


def test_a_claim_is_about_the_variant_however_it_reaches_the_rules(heap, generous):
    def ask(module, count):
        return module.is_few(count)

    is_legal, table = heap.GAME.is_legal, (heap.is_few,)

    @theorem("heap.by-a-module")
    def by_a_module(count: heap.Count) -> bool:
        return count <= 2 or not ask(heap, count)

    @theorem("heap.by-a-tuple")
    def by_a_tuple(count: heap.Count) -> bool:
        return count <= 2 or not table[0](count)

    @theorem("heap.by-a-method")
    def by_a_method(state: heap.State, move: heap.Take) -> bool:
        return move.count <= 2 or not is_legal(state, move)

    for claim in (heap.two_at_most, by_a_module, by_a_tuple, by_a_method):
        assert (prove(claim).status, prove(claim, game=generous).status) == ("proved", "failed")


def test_a_claim_is_read_afresh_each_time(heap, generous, monkeypatch):
    @theorem("heap.limited")
    def limited(count: heap.Count) -> bool:
        return count <= LIMIT + 1 or not heap.is_few(count)

    assert prove(limited, game=generous).status == "proved"
    monkeypatch.setitem(globals(), "LIMIT", 1)
    assert prove(limited, game=generous).status == "failed"


def test_a_result_and_its_game_say_so(heap, generous):
    result = prove("heap.three-left", game=generous)
    assert (result.status, result.house_rules) == ("witnessed", str(generous.house_rules))
    assert str(generous.house_rules) in str(result).splitlines()[0]
    assert read_record(result.records[0], game=generous).game is generous
    with pytest.raises(InvalidInput, match="are for Heap, not for Forfort"):
        prove(catalogue("forfort")[0], game=generous)


def test_a_kept_game_that_is_no_longer_legal_is_sought_again(variants):
    (claim,) = [x for x in catalogue("defifoo") if x.name == "defifoo.always-a-single-winner"]
    kept = read_record(claim.records[0])

    @add_check("defifoo", "Not that", "One first move is barred.", refusal="not that")
    def not_that(state, move):
        return state.round > 1 or move != kept.moves[0]

    game = with_house_rules("defifoo", not_that)
    result = prove(claim, game=game)
    assert result.status == "refuted"
    assert read_record(result.records[0], game=game).moves[0] != kept.moves[0]
    assert prove(claim, game=game, search=0).status == "unknown"


@pytest.mark.slow
def test_fire_that_burns_stone_breaks_its_guarantee(cli, variants, tmp_path):
    junit, hot = tmp_path / "junit.xml", variants["hot"]
    flags = "--house-rules", FILES / "hot.py", "--json", "-j", 1, "--junit", junit
    status, out, _ = cli("prove", "defifoo.stone-never-burns", *flags)
    result = {each["name"]: each for each in map(json.loads, out.splitlines())}
    burnt = result["defifoo.stone-never-burns"]
    assert (status, burnt["status"], burnt["house_rules"]) == (1, "failed", str(hot.house_rules))
    assert "defifoo.house.fire-burns-stone" in burnt["rules"]
    assert "defifoo.stone-does-not-burn" not in burnt["rules"]
    record = read_record(burnt["records"][0], game=hot)
    *_, last = audit_game(hot.start(record.setup), record.moves, game=hot)
    assert "defifoo.stone-never-burns" in last
    assert str(hot.house_rules) in junit.read_text()
