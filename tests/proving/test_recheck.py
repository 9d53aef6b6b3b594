"""`tools/recheck.py` passes only when cvc5 really gives z3's answers."""

import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest

TOOL = Path(__file__).parents[2] / "tools" / "recheck.py"
QUESTIONS = {
    "sat": "(declare-const x Int)\n(assert (< 0 x 2))\n(check-sat)\n",
    "unsat": "(declare-const x Int)\n(assert (< 0 x 1))\n(check-sat)\n",
}


def write(file, status, question):
    file.parent.mkdir(exist_ok=True)
    file.write_text(f"(set-info :status {status})\n(set-logic QF_LIA)\n{question}")


def recheck(*arguments):
    command = [sys.executable, TOOL, "--jobs", 1, *arguments]
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def pigeonhole(holes):
    """One pigeon too many: unsat, and far beyond a solver that works by resolution."""
    seats = [[f"p{pigeon}h{hole}" for hole in range(holes)] for pigeon in range(holes + 1)]
    lines = [f"(declare-const {seat} Bool)" for row in seats for seat in row]
    lines += [f"(assert (or {' '.join(row)}))" for row in seats]
    lines += [f"(assert (not (and {a} {b})))" for at in zip(*seats) for a, b in combinations(at, 2)]
    return "\n".join([*lines, "(check-sat)"])


@pytest.fixture
def folder(tmp_path):
    """It holds one good file, so that only what a test adds can fail the run."""
    write(tmp_path / "theorem" / "good.smt2", "unsat", QUESTIONS["unsat"])
    return tmp_path


def test_right_statuses_pass(folder):
    write(folder / "premises.smt2", "sat", QUESTIONS["sat"])
    code, said = recheck(folder, "--must-finish")
    assert "files 2, agreed 2, disagreed 0, unfinished 0, error 0" in said
    assert code == 0


@pytest.mark.parametrize(("status", "truth"), [("unsat", "sat"), ("sat", "unsat")])
def test_a_wrong_status_fails_and_the_other_files_are_still_checked(folder, status, truth):
    write(folder / "bad.smt2", status, QUESTIONS[truth])
    code, said = recheck(folder)
    assert f"bad.smt2: its status is {status}, and cvc5 says {truth}" in said
    assert "files 2, agreed 1, disagreed 1" in said
    assert code == 1


@pytest.mark.parametrize(
    ("status", "question", "reason"),
    [
        ("sat", "(assert undeclared)\n(check-sat)", "undeclared"),
        ("sat", "(check-sat)\n(assert (and true", "EOF"),
        ("sat", "(assert true)", "it must ask one question, not 0"),
        ("maybe", QUESTIONS["sat"], "it must have one :status line, not 0"),
    ],
)
def test_a_malformed_file_fails(folder, status, question, reason):
    write(folder / "bad.smt2", status, question)
    code, said = recheck(folder)
    assert reason in said
    assert "files 2, agreed 1, disagreed 0, unfinished 0, error 1" in said
    assert code == 1


@pytest.mark.parametrize("name", ["empty", "missing"])
def test_a_path_with_no_file_fails_even_beside_a_good_one(folder, name):
    (folder / "empty").mkdir()
    for paths in ([folder / name], [folder / "theorem", folder / name]):
        assert recheck(*paths) == (1, f"no .smt2 file found in {folder / name}\n")


def test_an_unfinished_file_fails_only_if_all_must_finish_or_none_did(folder):
    write(folder / "open.smt2", "unknown", QUESTIONS["sat"])
    code, said = recheck(folder)
    assert "files 2, agreed 1, disagreed 0, unfinished 1" in said
    assert code == 0
    assert recheck(folder, "--must-finish")[0] == 1
    assert recheck(folder / "open.smt2")[0] == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("limit", "holes", "reason"),
    [(["--seconds", 1], 20, "over 1 s"), (["--megabytes", 150], 80, "over 150 MB")],
)
def test_a_file_beyond_a_limit_is_named_and_not_agreed(tmp_path, limit, holes, reason):
    write(tmp_path / "hard.smt2", "unsat", pigeonhole(holes))
    code, said = recheck(tmp_path, *limit)
    assert f"hard.smt2: cvc5 needs {reason}" in said
    assert "agreed 0, disagreed 0, unfinished 1" in said
    assert code == 1
