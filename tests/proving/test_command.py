"""`rulespec prove`, as CI runs it."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from functools import partial
from itertools import count
from pathlib import Path
from xml.etree import ElementTree

import pytest
import z3

from rulespec.cli import run
from rulespec.verify import catalogue

CLAIMS = Path(__file__).with_name("claims.py").read_text().partition('@theorem("vacuous")')[0]
COMMAND = [sys.executable, "-m", "rulespec", "prove"]


def without_progress(errors):
    return re.sub(r"rulespec: \d+ s, .* to settle.*\n", "", errors)


@pytest.fixture
def listed(capsys):
    def listed(*arguments):
        assert run(["prove", "--list", *arguments]) == 0
        return capsys.readouterr().out.split()

    return listed


def test_selecting(listed):
    assert listed("--headline") == [
        "defifoo.well-formed",
        "defifoo.stone-never-burns",
        "defifoo.continent-tie-break-total",
        "defifoo.game-tie-break-total",
        "forfort.well-formed",
        "forfort.tie-break-total",
        "forfort.fort-win-reachable",
    ]
    assert listed("*.secrecy", "--game", "forfort") == ["forfort.secrecy"]
    assert listed("--rule", "defifoo.series-tie") == ["defifoo.series-winner-has-all-seven"]
    assert "defifoo.stone-never-burns" in listed("--rule", "defifoo.stone-does-not-burn")
    assert "defifoo.game-tie-break-total" not in listed("--rule", "defifoo.stone-does-not-burn")


def test_shards_share_out_the_catalogue(listed):
    shards = [listed("--shard", f"{index}/3") for index in (1, 2, 3)]
    assert sorted(name for shard in shards for name in shard) == sorted(t.name for t in catalogue())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["defifoo.secrecyy"], "did you mean 'defifoo.secrecy'"),
        (["--shard", "0/2"], "I/N"),
        (["--game", "chess"], "not a game"),
        (["--rule", "forfort.nothing"], "no rule"),
        (["defifoo.secrecy", "--game", "forfort"], "no theorem matches"),
        (["missing.py"], "not a Python file"),
        (["--junit", __file__], "already exists"),
        (["--report", f"{__file__}/inside"], "cannot be written"),
        (["--smtlib", __file__, "--overwrite"], "it is not a directory"),
        (["--report", "same.out", "--junit", "./same.out"], "named for two outputs"),
    ],
)
def test_a_wrong_call_exits_2(capsys, arguments, message):
    assert run(["prove", *arguments]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("x = (", "SyntaxError"),
        ("\n1 / 0", "mine.py:2: ZeroDivisionError"),
        ("x = 1", "declares no claim"),
        (CLAIMS.replace("tally.houses < 9", "{tally}"), "mine.py:17: the prover does not read"),
    ],
    ids=["syntax", "error", "empty", "subset"],
)
def test_a_bad_file_of_claims_exits_2(tmp_path, capsys, body, message):
    (tmp_path / "mine.py").write_text(body)
    assert run(["prove", str(tmp_path / "mine.py"), "--jobs", "1"]) == 2
    assert message in capsys.readouterr().err


def test_reports_of_a_users_claims(tmp_path):
    (tmp_path / "mine.py").write_text(CLAIMS)
    files = ["--junit", "out.xml", "--report", "out.jsonl", "--smtlib", "smt"]
    done = subprocess.run(
        [*COMMAND, "mine.py", "--json", "--search", "0", *files],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, without_progress(done.stderr)) == (1, "")
    results = sorted(map(json.loads, done.stdout.splitlines()), key=lambda each: each["name"])
    assert [(r["name"], r["status"]) for r in results] == [
        ("defifoo.false", "failed"),
        ("defifoo.true", "proved"),
    ]
    assert [
        json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()
    ] == results[::-1]
    suite = ElementTree.parse(tmp_path / "out.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert "<nine> & more" in suite.find("testcase/failure").text
    verdicts = {}
    for file in (tmp_path / "smt").rglob("*.smt2"):
        solver = z3.Solver()
        solver.from_file(str(file))
        verdicts[file.name] = str(solver.check())
    assert verdicts == {
        "true.0.claim.smt2": "unsat",
        "true.0.premises.smt2": "sat",
        "false.0.claim.smt2": "sat",
    }


def members_of(group):
    lines = subprocess.check_output(["ps", "-A", "-o", "pgid=,stat="], text=True).splitlines()
    return sum(int(pgid) == group and "Z" not in stat for pgid, stat in map(str.split, lines))


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_stopping_the_command_stops_every_worker(stop):
    process = subprocess.Popen(
        [*COMMAND, "defifoo.series-winner-has-all-seven", "forfort.*", "-j", "2", "--no-cache"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert process.stdout.readline().startswith(("proved", "witnessed", "refuted"))
    assert members_of(process.pid) >= 3
    (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
    _, errors = process.communicate(timeout=60)
    if stop == signal.SIGINT:
        assert (process.returncode, without_progress(errors)) == (130, "")
    for _ in range(300):
        if members_of(process.pid):
            time.sleep(0.1)
    assert members_of(process.pid) == 0


def test_progress_shows_when_the_output_is_piped(tokens, monkeypatch):
    monkeypatch.setattr("rulespec.cli.progress.monotonic", partial(next, count(0, 5)))
    assert tokens.prove()["conserved"]["status"] == "proved"
    assert "1 to settle: proving tokens.conserved" in tokens.errors
