"""A verdict rests on what the code is now, and on nothing that happens to be in flight."""

import random
from concurrent.futures import Future

import pytest
from attrs import evolve

from rulespec import InvalidInput, read_record
from rulespec.defifoo.rules import rounds
from rulespec.symbolic import expressions
from rulespec.verify import api, prove, runner, tasks, workers
from rulespec.verify.proving import checking
from rulespec.verify.proving.cache import Cache
from rulespec.verify.results import CaseResult
from rulespec.verify.settings import Settings
from rulespec.verify.verdicts import FAULT


@pytest.fixture
def credulous(monkeypatch):
    """A prover with the worst fault: it finds that every case holds."""
    monkeypatch.setattr(checking, "check_quickly", lambda *case: CaseResult(verdict="holds"))
    monkeypatch.setattr(api, "_remembered", Cache())
    monkeypatch.setattr(api, "_proved", {})


FALSE = {
    "arguments": "@theorem('mine')\ndef claim(card: Card, seat: Seat): return card + seat != 9",
    "an error": "@theorem('defifoo.mine')\ndef claim(hand: Hand): return hand[0] >= 0",
    "an outcome": "@theorem('mine')\ndef claim(x: defifoo.Outcome): return len(x.winners) > 1",
    "a position": "@invariant('mine')\ndef claim(state: State): return state.round < 17",
    "a move": (
        "@theorem('mine')\ndef claim(before: State, move: Move, after: State):\n"
        "    return after.round == before.round"
    ),
    "a question": "@question('mine')\ndef claim(state: State): return state.round == 3",
    "a further part": (
        "def part(state: State, seat: Seat): return seat < len(state.players)\n"
        "@theorem('mine', also=(part,))\ndef claim(state: State): return True"
    ),
    "a ghost": (
        "def none(state): return 0\ndef more(n, before, move, after): return n + 1\n"
        "@invariant('mine', ghost=Ghost(none, more))\ndef claim(state: State, n: int): return n < 9"
    ),
}


@pytest.mark.parametrize("source", FALSE.values(), ids=FALSE)
def test_cpython_contradicts_a_false_proof_even_with_no_search(imported, credulous, source):
    result = prove(imported(source).claim, search=0)
    assert (result.status, result.reason) == ("failed", FAULT)
    assert result.counterexample
    for text in result.records:
        assert list(read_record(text).states())


def test_a_wrong_translation_is_a_fault_of_the_prover(imported, monkeypatch):
    """Its one counterexample is too rare to be sampled, but is the example of its premises."""
    source = (
        "@theorem('defifoo.mine')\ndef claim(n: int):\n    assume(n + 1 > 9000)\n    return n < 0"
    )
    precedes = expressions.precedes
    wrong = lambda path, a, b, *rest: True if b == 0 else precedes(path, a, b, *rest)  # noqa: E731
    monkeypatch.setattr(expressions, "precedes", wrong)
    result = prove(imported(source).claim)
    assert (result.status, result.reason) == ("failed", FAULT)


SPLIT = """
@theorem("mine", split=("card", "seat"))
def claim(card: Card, seat: Seat) -> bool:
    assume(card > 0)
    return {}
"""


@pytest.mark.parametrize(
    ("body", "status"), [("card + seat < 6", "failed"), ("card > 0", "proved")]
)
def test_a_result_is_the_same_in_whatever_order_cases_finish(imported, monkeypatch, body, status):
    claim = imported(SPLIT.format(body)).claim
    expected = evolve(prove(claim), seconds=0)
    assert expected.status == status

    def any_one(futures: dict[Future, tasks.Task], timeout, return_when):
        return type("Finished", (), {"done": [shuffled.choice(list(futures))]})

    in_process = lambda files, settings: workers.InProcess(lambda name: claim, settings)  # noqa: E731
    monkeypatch.setattr(runner, "Worker", in_process)
    monkeypatch.setattr(runner, "wait", any_one)
    for seed, jobs in enumerate([2, 8, 30]):
        shuffled = random.Random(seed)
        (result,) = runner.ProofRun((claim,), Settings()).results_as_they_come(jobs)
        assert evolve(result, seconds=0) == expected


GHOSTS = """
def none_placed(state: State, seat: Seat) -> int:
    assume(seat < len(state.players))
    return 0

def count_placed(placed: int, before: State, move: Move, after: State, seat: Seat) -> int:
    assume(isinstance(move, defifoo.Place))
    return placed + 1

def keep(placed: int, before: State, move: Move, after: State, seat: Seat) -> int:
    return placed

@invariant("nobody-forfeits", ghost=Ghost(none_placed, count_placed))
def nobody_forfeits(state: State, placed: int, seat: Seat) -> bool:
    return all(p.face_down is None or p.face_down.space is not None for p in state.players)

@invariant("all-seats-are-taken", ghost=Ghost(none_placed, keep))
def all_seats_are_taken(state: State, placed: int, seat: Seat) -> bool:
    return seat < len(state.players)

@invariant("stays-none", ghost=Ghost(none_placed, keep))
def stays_none(state: State, placed: int, seat: Seat) -> bool:
    assume(seat < len(state.players))
    return placed == 0

@invariant("legal-seats-exist")
def legal_seats_exist(state: State, move: Move, setup: bool) -> bool:
    return not defifoo.is_legal(state, move) or move.seat < len(state.players)

MOST = 6

@invariant("table-limit")
def table_limit(state: State) -> bool:
    return len(state.players) <= MOST

@theorem("within-the-limit", given=(table_limit,))
def within_the_limit(state: State) -> bool:
    return len(state.players) <= MOST

@theorem("five-cards-early-on")
def five_cards_early_on(state: State) -> bool:
    return state.round > 13 or all(len(p.hand) == 5 for p in state.players if not p.face_down)

def placing_only(player):
    assume(player.hand)
    return len(player.pile) > 0
"""


@pytest.mark.slow
def test_ghosts_names_and_what_prove_remembers(imported, monkeypatch):
    """One test, so that the invariant that they all assume is proved once."""
    mine = imported(GHOSTS)
    assert prove(mine.five_cards_early_on).status == "proved"
    for claim in (mine.nobody_forfeits, mine.all_seats_are_taken):
        assert prove(claim, search=0).counterexample
        assert prove(claim).reason == "a legal game breaks it"
    assert prove(mine.stays_none).status == "proved"
    assert prove(mine.legal_seats_exist).status == "proved"

    assert prove(mine.within_the_limit).status == "proved"
    worked, work = [], workers.work

    def noting(named, task, settings):
        worked.append(task.owner)
        return work(named, task, settings)

    monkeypatch.setattr(workers, "work", noting)
    assert prove(mine.within_the_limit).status == "proved"
    assert set(worked) == {"defifoo.within-the-limit"}
    mine.MOST = 3
    assert prove(mine.within_the_limit).reason == "a legal game breaks it"
    assert "defifoo.well-formed" not in worked

    monkeypatch.setattr(rounds, "can_draw", lambda player: False)
    with pytest.raises(InvalidInput, match="does not read a lambda"):
        prove(mine.five_cards_early_on, search=0)
    monkeypatch.setattr(rounds, "can_draw", mine.placing_only)
    with pytest.raises(InvalidInput, match=r"assume\(\) in a rule"):
        prove(mine.five_cards_early_on, search=0)
    monkeypatch.setattr(rounds, "can_draw", rounds.against_card_on.__globals__["straw_may_go"])
    assert prove(mine.five_cards_early_on).reason == "a legal game breaks it"
