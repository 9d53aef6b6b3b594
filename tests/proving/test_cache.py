"""The cache may cost time, and never a verdict."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from attrs import evolve

from rulespec.verify import find_theorem, remembering, tasks
from rulespec.verify.proving import cache, fingerprints
from rulespec.verify.results import CaseResult
from rulespec.verify.settings import Settings

CLAIMS = '''
import enum

MOST = 3
Few = Annotated[int, Between(0, 3)]

class Colour(enum.IntEnum):
    RED, BLUE = range(2)

@frozen
class Pair:
    low: Few
    high: int = 3

LIMITS = (Pair(3),)

def most(extra=0, *, more=0):
    return MOST + extra + more

@theorem("ends")
def ends(state: State) -> bool:
    """A finished game has two scores."""
    result = GAME.outcome(state)
    return result is None or len(result.scores) == 2

@theorem("tokens.small")
def small(pair: Pair, colour: Colour, n: Few) -> bool:
    return max(pair.low, Pair(0).high, n) <= most() and colour < 2 and LIMITS[0].low == 3
'''
EVERY = {"well-formed", "conserved", "ends", "small"}


def fresh(results):
    return {name for name, each in results.items() if not each["cached"]}


def files(tokens):
    return sorted((tokens.folder / ".rulespec_cache").glob("[0-9a-f]*"))


def test_a_second_run_says_that_it_is_cached_and_says_the_same(tokens):
    first, second = tokens.prove(CLAIMS), tokens.prove(CLAIMS)
    assert (fresh(first), fresh(second)) == (EVERY, set())
    assert second == {k: v | {"cached": True, "seconds": 0} for k, v in first.items()}
    assert fresh(tokens.prove(CLAIMS, "--effort", "1")) == EVERY
    assert fresh(tokens.prove(CLAIMS, "--smtlib", "smt")) == EVERY


def test_no_cache_neither_reads_nor_writes(tokens):
    tokens.prove(CLAIMS, "--no-cache")
    assert not (tokens.folder / ".rulespec_cache").exists()
    tokens.prove(CLAIMS)
    assert fresh(tokens.prove(CLAIMS, "--no-cache")) == EVERY


def test_an_edit_reproves_what_rests_on_it_and_wording_reproves_nothing(tokens):
    tokens.prove(CLAIMS)
    wording = [
        ("Lay a token there.", "Put one down."),
        ("it cannot be laid", "no"),
        ("A finished game has two scores.", "Two scores."),
        (
            "def most(extra=0, *, more=0):",
            '\n\ndef most(extra=0, *, more=0):  # Why.\n    """Doc."""',
        ),
    ]
    reworded = tokens.prove(CLAIMS, edits=wording)
    assert (fresh(reworded), reworded["ends"]["claim"]) == (set(), "Two scores.")
    assert fresh(tokens.prove(CLAIMS, edits=[("cells[0] == seat", "cells[1] == seat")])) == {"ends"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("conserved", "TOKENS = 3", "TOKENS = 4"),
        ("conserved", " and state.cells[move.cell] is None", ""),
        ("conserved", "resolve=resolve", "resolve=spend_only"),
        ("small", "MOST = 3", "MOST = 2"),
        ("small", "(Pair(3),)", "(Pair(2),)"),
        ("small", "extra=0", "extra=-1"),
        ("small", "more=0", "more=-1"),
        ("small", "    low: Few", "    low: int"),
        ("small", "high: int = 3", "high: int = 4"),
        ("small", "n: Few", "n: int"),
        ("small", "RED, BLUE = range(2)", "RED, BLUE, GREEN = range(3)"),
        ("small", "RED, BLUE = range(2)", "RED, BLUE = 0, 2"),
        ("small", "import enum", "import enum\ndef max(*numbers): return 9"),
        ("small", "high: int = 3", "high: int = 3\n    def __bool__(self): return False"),
    ],
)
def test_a_warm_cache_does_not_save_what_an_edit_breaks(tokens, name, old, new):
    other = (
        "def spend_only(state: State, move: Lay) -> State:\n    return spend(state, move.seat)\n"
    )
    spare = ("RULES = ", f"{other}RULES = ")
    assert tokens.prove(CLAIMS, "--search", "0", edits=[spare])[name]["status"] == "proved"
    edited = tokens.prove(CLAIMS, "--search", "0", edits=[spare, (old, new)])
    assert edited[name]["status"] != "proved"


def test_another_prover_reproves_everything(tokens, monkeypatch):
    tokens.prove(CLAIMS)
    monkeypatch.setattr(fingerprints, "prover", lambda: "another")
    assert fresh(tokens.prove(CLAIMS)) == EVERY


DAMAGE = {
    "cut short": lambda data: data[:-20],
    "a changed word": lambda data: data.replace(b"holds", b"fails"),
    "noise": lambda data: bytes(range(256)) * 3,
    "empty": lambda data: b"",
    "lines lost": lambda data: b"\n".join(data.splitlines()[::2]),
}


@pytest.mark.slow
@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_cache_costs_time_and_is_mended(tokens, damage):
    tokens.prove(CLAIMS)
    for file in files(tokens):
        file.write_bytes(damage(file.read_bytes()))
    tokens.prove(CLAIMS)
    assert tokens.status == 0
    assert fresh(tokens.prove(CLAIMS)) == set()


def test_the_proof_of_one_claim_is_no_proof_of_another(tokens):
    false = [("<= most()", "< most()")]
    tokens.prove(CLAIMS)
    true = files(tokens)
    tokens.prove(CLAIMS, edits=false)
    (other,) = set(files(tokens)) - set(true) or [None]
    proofs = b"".join(each.read_bytes() for each in true)
    for file in filter(None, [other, *true]):
        file.write_bytes(proofs)
    assert tokens.prove(CLAIMS, edits=false)["small"]["failure"] == "false"


def test_a_cache_that_cannot_be_written_is_done_without(tokens):
    (tokens.folder / ".rulespec_cache").write_text("a file in its place")
    assert fresh(tokens.prove(CLAIMS)) == EVERY
    assert tokens.status == 0


def test_a_game_from_the_cache_is_replayed(tokens):
    asked = "@question('q')\ndef q(state: State) -> bool: return state.cells[7] == 1"
    first, second = (tokens.prove(asked)["q"] for _ in range(2))
    assert (second["cached"], second["records"]) == (True, first["records"])
    banned = [("is None\n", "is None and move.cell != 7\n")]
    assert tokens.prove(asked, edits=banned)["q"]["reason"] == "it cannot happen"


def test_what_a_worker_proved_of_other_code_is_not_kept():
    theorem, kept = find_theorem("defifoo.series-winner-has-all-seven"), cache.Cache()
    memory = remembering.Memory(kept, lambda name: theorem, Settings())
    task, done = tasks.Task(theorem.name, "case"), tasks.Done(CaseResult("holds"))
    memory.keep(task, evolve(done, fingerprints={theorem.name: "edited meanwhile"}))
    assert memory.recall(task) == task
    memory.keep(task, evolve(done, fingerprints={theorem.name: memory.fingerprint(theorem)}))
    assert memory.recall(task).is_cached


def test_the_oldest_files_are_removed(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MOST_FILES", 2)
    for digit in "12345":
        cache.Cache(tmp_path).add(digit * 64, digit)
    assert len(list(tmp_path.glob("[0-9]*"))) == 3


@pytest.mark.slow
def test_runs_at_the_same_time_share_a_cache_that_workers_fill(tmp_path):
    command = [sys.executable, "-m", "rulespec", "prove", Path(__file__).with_name("tokens.py")]
    runs = [subprocess.Popen([*command, "-j", "1"], cwd=tmp_path) for _ in range(2)]
    assert [each.wait() for each in runs] == [0, 0]
    lines = subprocess.check_output([*command, "--json"], cwd=tmp_path).splitlines()
    assert [json.loads(line)["cached"] for line in lines] == [True, True]


def test_the_workflow_in_the_docs_runs_the_command_that_the_docs_test():
    docs = Path(__file__).parents[2] / "docs" / "proving"
    (command,) = re.findall(r"run: (rulespec .*)", (docs / "claims.yml").read_text())
    assert f"$ {command}\n" in (docs / "cache.md").read_text()
    assert f"path: {cache.FOLDER}\n" in (docs / "claims.yml").read_text()


def test_editions_of_one_name_do_not_share_what_a_search_found(monkeypatch):
    theorem = find_theorem("forfort.well-formed")
    usual = theorem.of.edition_of(theorem.of.new_setup(seed=0))
    monkeypatch.setattr(type(usual), "__repr__", lambda edition: edition.name)
    other = evolve(usual, deck=usual.deck[::-1])
    names = [
        remembering.Memory(None, lambda _: theorem, Settings(edition=each))._name(
            tasks.Task(theorem.name, "sample")
        )
        for each in (other, evolve(usual, deck=usual.deck[1:] + usual.deck[:1]), evolve(other))
    ]
    assert names[0] == names[2] != names[1]
