"""Every claim that a file declares is settled, or refused by name."""

import ast
import importlib
import json
import linecache
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from rulespec import InvalidInput
from rulespec.verify import prove, theorem
from rulespec.verify.claims.selection import select

TRUE = """
@theorem("true")
def claim(card: Card) -> bool:
    return card == card
"""
FALSE = '@theorem("false")\ndef claim(card: Card) -> bool:\n    return card is Card.FIRE\n'
INDENTED = FALSE.replace("\n", "\n    ")


def command(*arguments):
    line = [sys.executable, "-m", "rulespec", "prove", "--json", "-j1", *map(str, arguments)]
    done = subprocess.run(line, capture_output=True, text=True)
    statuses = {each["name"]: each["status"] for each in map(json.loads, done.stdout.splitlines())}
    return done.returncode, statuses, done.stderr


@pytest.mark.parametrize(
    "source",
    [
        FALSE,
        f"{FALSE}\ndel claim",
        f"class Claims:\n    {INDENTED}",
        f"def declare():\n    {INDENTED}\ndeclare()",
        f"for _ in [1]:\n    {INDENTED}",
        "def is_fire(card: Card): return card is Card.FIRE\nfound = [theorem('false')(is_fire)]",
        "def of(kind):\n    @theorem('false')\n    def f(card: Card): return card is kind\nof(3)",
    ],
    ids=["shadowed", "deleted", "in a class", "in a function", "in a loop", "in a list", "closure"],
)
def test_a_claim_is_found_wherever_it_is_declared(written, source):
    found = select([str(written(source + TRUE))])
    assert {each.name: prove(each).status for each in found} == {
        "defifoo.false": "failed",
        "defifoo.true": "proved",
    }


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (f"def declare():\n    {INDENTED}", ":10: the claim 'false' was not declared"),
        (f"if __name__ == '__main__':\n    {INDENTED}", ":10: the claim 'false' was not declared"),
        (FALSE.removeprefix("@"), ":9: the claim 'false' was not declared"),
        (TRUE, ":14: two theorems are named defifoo.true"),
        ("import sys\nsys.exit()", ":10: SystemExit: the file exits"),
        ("raise SystemExit(0)", ":9: SystemExit: the file exits"),
        (FALSE.replace('"false"', '"false", also=len'), ":9: .*also takes a tuple"),
    ],
    ids=["never called", "main", "no at", "same name", "exit", "SystemExit", "also"],
)
def test_a_file_that_would_lose_a_claim_is_refused(written, source, message):
    with pytest.raises(InvalidInput, match=message):
        select([str(written(source + TRUE))])


def test_a_claim_imported_from_the_users_other_file_is_settled(written):
    other = written(FALSE)
    found = select([str(written(f"from {other.stem} import claim as other\n{TRUE}"))])
    assert [each.name for each in found] == ["defifoo.true", "defifoo.false"]


@pytest.mark.parametrize("what", ["claim", "*"])
def test_an_imported_claim_that_is_shadowed_is_settled(written, what):
    found = select([str(written(f"from {written(FALSE).stem} import {what}\n{TRUE}"))])
    assert [each.name for each in found] == ["defifoo.true", "defifoo.false"]


def test_an_imported_claim_is_not_hidden_by_one_of_its_name(written):
    other = written(FALSE.replace('"false"', '"true"'))
    with pytest.raises(InvalidInput, match=r"two theorems are named defifoo\.true"):
        select([str(written(f"from {other.stem} import claim as other\n{TRUE}"))])


@pytest.mark.parametrize("order", [1, -1])
def test_a_file_that_is_both_named_and_imported_is_run_once(written, order):
    other = written(FALSE)
    files = [other, written(f"from {other.stem} import claim as other\n{TRUE}")]
    found = select([str(each) for each in files[::order]])
    assert sorted(each.name for each in found) == ["defifoo.false", "defifoo.true"]


def test_a_file_that_changes_directory_moves_no_other(written, monkeypatch):
    first, second = written(f"import os\nos.chdir('..')\n{TRUE}"), written(FALSE)
    monkeypatch.chdir(first.parent)
    assert len(select([first.name, second.name])) == 2


def test_a_file_named_twice_is_run_once(written):
    file = written(TRUE)
    assert len(select([str(file), f"{file.parent}/./{file.name}"])) == 1


def test_a_claim_cannot_stand_in_for_the_games_invariant(imported):
    module = imported("@invariant('well-formed')\ndef claim(state: State): return True")
    with pytest.raises(InvalidInput, match=r"two theorems are named defifoo\.well-formed"):
        prove(module.claim)


def test_a_refused_claim_stops_no_other_and_printing_spoils_no_json(written):
    file = written(f"""
import atexit, os; atexit.register(print, "bye")
print("loading")
os.system("echo from a shell")
{FALSE}{TRUE}
@theorem("unread")
def claim(card: Card) -> bool:
    return card in {{card}}

@witness("noisy")
def claim(state: State) -> bool:
    print("looking")
    return True
""")
    status, statuses, errors = command(file)
    assert statuses == {
        "defifoo.false": "failed",
        "defifoo.true": "proved",
        "defifoo.unread": "unknown",
        "defifoo.noisy": "witnessed",
    }
    assert status == 2
    assert f"defifoo.unread: {file}:23: the prover does not read" in errors
    assert errors.count("loading") == 1
    assert "looking" in errors


CELL = """\
from rulespec import defifoo
from rulespec.verify import theorem

@theorem("movers")
def claim(series: defifoo.Series) -> bool:
    return len(series.won) > 1 and not defifoo.rules.series.new_series(2).winners
"""


@pytest.mark.parametrize("future", [False, True])
def test_a_claim_in_a_notebook_cell(monkeypatch, future):
    """A notebook compiles each statement alone, under any __future__ import of an earlier cell."""
    cell = f"<cell {future}>"
    monkeypatch.setitem(linecache.cache, cell, (len(CELL), None, CELL.splitlines(True), cell))
    flags = future * importlib.import_module("__future__").annotations.compiler_flag
    names = {"__name__": "__main__"}
    for statement in ast.parse(CELL).body:
        exec(compile(ast.Module([statement], []), cell, "exec", flags), names)
    assert prove(names["claim"]).status == "proved"


def test_a_claim_after_a_reload(written, monkeypatch):
    file = written(FALSE)
    monkeypatch.syspath_prepend(file.parent)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    module = importlib.import_module(file.stem)
    old = module.claim
    assert prove(old).status == "failed"
    file.write_text(file.read_text().replace("is Card.FIRE", "== card"))
    assert prove(importlib.reload(module).claim).status == "proved"
    assert prove(old).status == "failed"


def test_claims_from_several_threads():
    name = "defifoo.series-winner-has-all-seven"
    with ThreadPoolExecutor(2) as pool:
        assert [each.status for each in pool.map(prove, [name] * 2)] == ["proved"] * 2


def test_a_claim_whose_asserts_pytest_has_rewritten():
    @theorem("defifoo.rewritten")
    def claim(number: int) -> bool:
        assert number + 1 > number
        return True

    assert prove(claim).status == "proved"


def test_a_rewritten_claim_whose_file_has_changed_is_not_trusted(pytester):
    pytester.makepyfile("""
        import pathlib, pytest
        from rulespec.verify import prove, theorem

        @theorem("defifoo.edited")
        def claim(n: int) -> bool:
            assert n != 123456
            return True

        def test_it():
            file = pathlib.Path(__file__)
            file.write_text(file.read_text().replace("n != 123456", "n == n", 1))
            with pytest.raises(Exception, match="has changed since it was imported"):
                prove(claim)
    """)
    pytester.runpytest().assert_outcomes(passed=1)
