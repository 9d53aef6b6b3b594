"""`rulespec simulate` with a policy for each seat, its reports, and being interrupted."""

import os
import signal
import subprocess
import sys
from collections import Counter
from math import comb
from pathlib import Path
from statistics import mean, median

import psutil
import pytest

from rulespec import defifoo, load_record, read_record
from rulespec.studies import intervals

PROJECT = Path(__file__).parents[2]
SMALL = ("simulate", "defifoo", "--continents", "2")
BOT = """\
import random as shared
from rulespec.defifoo import View

def first(view, moves, random):
    assert type(view) is View and {move.seat for move in moves} == {view.seat}
    print("thinking")
    return moves[0]

def stopped(view, moves, random):
    exec("import signal; signal.raise_signal(signal.SIGTERM)")

def careless(view, moves, random):
    return shared.choice(moves)

def text(view, moves, random):
    return str(moves[0])

def failing(view, moves, random):
    return moves[0] if view.round < 3 else 1 / 0

def short(view):
    pass
"""
LAST_WINS = """\
from rulespec.house_rules import replace_rule

@replace_rule("defifoo.most-continents", "Last seat", "The last seat wins.")
def last_seat_wins(state, scores):
    return (len(scores) - 1,)
"""


@pytest.fixture(autouse=True)
def files(cli, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    Path("bot.py").write_text(BOT)
    Path("last.py").write_text(LAST_WINS)


def outcomes(folder):
    records = map(load_record, sorted(Path(folder).iterdir()))
    return [each.game.outcome(list(each.states())[-1]) for each in records]


def test_each_seat_follows_its_own_policy(cli):
    result = cli(*SMALL, "--policy", "random,bot.py:first")
    record = read_record(result.out)
    is_first = {0: set(), 1: set()}
    for state, move in zip(record.states(), record.moves):
        is_first[move.seat].add(move == defifoo.legal_moves(state, move.seat)[0])
    assert (False in is_first[0], is_first[1]) == (True, {True})
    assert ("thinking" in result.out, "thinking" in result.err) == (False, True)
    assert cli(*SMALL, "--policy", "fill,fill").out == cli(*SMALL, "--policy", "fill").out


def test_a_repeated_policy_flag_is_not_dropped_in_silence(cli):
    result = cli(*SMALL, "--policy", "attack", "--policy", "fill")
    assert result.out == cli(*SMALL, "--policy", "fill").out
    assert "only the last --policy counts" in result.err


def test_a_report_counts_the_games_that_would_be_written(cli):
    call = ("simulate", "forfort", "--games", 6, "--policy", "build,attack")
    cli(*call, "--out", "games")
    lengths = [len(load_record(each).moves) for each in Path("games").iterdir()]
    (report,) = cli(*call, "--json").objects
    (result,) = report["results"]
    assert [result["length"][key] for key in ("shortest", "median", "longest", "mean")] == (
        pytest.approx([min(lengths), median(lengths), max(lengths), mean(lengths)])
    )
    forts = sum(each["games"] for each in result["endings"] if each["facts"]["fort_completed"])
    assert forts == sum(each.fort_completed for each in outcomes("games"))
    assert "Stand-in" in report["notice"]
    assert "Stand-in" in cli(*call, "--report").out


def test_a_comparison_pairs_the_deals_and_splits_shared_wins(cli):
    call = (*SMALL, "--games", 10)
    cli(*call, "--out", "games")
    winners = Counter(each.winners for each in outcomes("games"))
    (report,) = cli(*call, "--compare", "game-tie", "--jobs", 1, "--json").objects
    shared, youngest = (each["seats"][0] for each in report["results"])
    ties = winners[0, 1]
    assert 0 < ties == shared["wins_shared"] == report["change"]["other_winners"]["games"]
    assert shared["share"]["mean"] == (winners[0,] + ties / 2) / 10
    assert (youngest["wins_alone"], youngest["wins_shared"]) == (winners[0,] + ties, 0)
    assert report["change"]["seats"][0]["share"]["mean"] == ties / 2 / 10
    assert report["change"]["other_moves"]["games"] == report["change"]["other_deal"]["games"] == 0


def test_house_rules_are_compared_with_the_standard_game(cli):
    call = (*SMALL, "--games", 4, "--json")
    (report,) = cli(*call, "--house-rules", "last.py", "--compare", "house-rules").objects
    standard, varied = report["results"]
    assert [standard] == cli(*call).objects[0]["results"]
    assert (varied["house_rules"][:5], varied["seats"][1]["wins_alone"]) == ("last ", 4)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("--policy fill,fill,fill", "3 policies for 2 players"),
        ("--policy fill,", "is not a policy"),
        ("--policy bot.py", "FILE.py:FUNCTION"),
        ("--policy none.py:first", "none.py: cannot be read"),
        ("--policy bot.py:frist", "did you mean 'first'?"),
        ("--policy bot.py:short", "must take three arguments"),
        ("--policy bot.py:text", "legal moves, not the str"),
        (
            "--policy bot.py:failing",
            "line 19: ZeroDivisionError: division by zero (the game of seed",
        ),
        ("--compare game-ty", "did you mean 'game-tie'?"),
        ("--compare game-tie=shared", "two different values"),
        ("--compare game-tie --option game-tie=youngest", "leave it out of --option"),
        ("--compare game-tie --compare forfeit", "one thing at a time"),
        ("--compare house-rules", "give --house-rules FILE"),
        ("--compare last.py", "give --house-rules FILE"),
        ("--report --out games", "leave out --out"),
        ("--jobs 2", "add --report"),
        ("--report --jobs 0", "--jobs"),
    ],
)
def test_a_wrong_call_names_its_cause(cli, call, cause):
    result = cli(*SMALL, *call.split())
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_wilsons_interval_is_the_roots_of_its_equation():
    for end in intervals.share(Counter({1: 15, 0: 133}))["interval"]:
        assert abs(15 / 148 - end) == pytest.approx(1.96 * (end * (1 - end) / 148) ** 0.5, 1e-3)


@pytest.mark.parametrize(("up", "down"), [(0.002, 0), (0.05, 0), (0.1, 0.03), (0.3, 0.25)])
def test_a_paired_interval_covers_the_truth(up, down):
    """Summed exactly over every way that 40 pairs can fall."""
    covered = 0
    for ups in range(41):
        for downs in range(41 - ups if down else 1):
            same = 40 - ups - downs
            low, high = intervals.change_of_share(Counter({1: ups, -1: downs, 0: same}))["interval"]
            ways = comb(40, ups) * comb(40 - ups, downs)
            covered += (
                (low <= up - down <= high) * ways * up**ups * down**downs * (1 - up - down) ** same
            )
    assert covered > 0.94


def test_a_mean_has_an_interval_only_with_enough_games():
    assert intervals.mean(Counter({1: 14, 3: 15}))["interval"] is None
    assert intervals.mean(Counter({1: 50, 3: 50}))["interval"] == pytest.approx(
        (1.803, 2.197), 1e-3
    )


@pytest.mark.slow
def test_the_number_of_workers_changes_nothing(cli):
    call = (*SMALL, "--games", 45, "--players", 3, "--policy", "bot.py:careless,fill,random")
    call += ("--house-rules", "last.py", "--compare", "house-rules", "--json")
    assert cli(*call, "--jobs", 1).objects == cli(*call, "--jobs", 2).objects != []
    failing = (*SMALL, "--report", "--policy", "bot.py:failing")
    assert cli(*failing, "--jobs", 1) == cli(*failing, "--jobs", 2)


def test_a_stop_during_generated_code_keeps_its_exit_status():
    command = [sys.executable, "-B", "-m", "rulespec", *SMALL, "--games", "2", "--out", "."]
    run = subprocess.run(
        [*command, "--policy", "bot.py:stopped"],
        env={**os.environ, "PYTHONPATH": str(PROJECT)},
        capture_output=True,
        preexec_fn=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL),
    )
    assert (run.returncode, run.stderr) == (128 + signal.SIGTERM, b"")


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("flags", ["--out .", "--report --jobs 2"])
def test_an_interrupted_run_leaves_nothing_behind(flags, stop):
    command = [sys.executable, "-B", "-m", "rulespec", *SMALL, "--games", "100000"]
    with subprocess.Popen(
        [*command, *flags.split(), "--policy", "bot.py:first"],
        env={**os.environ, "PYTHONPATH": str(PROJECT)},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),  # A shell may have it ignored.
    ) as run:
        assert run.stderr.readline().startswith("thinking")  # Two workers may share a line.
        children = psutil.Process(run.pid).children()
        assert len(children) >= 2 if "--jobs" in flags else list(Path().glob(".rulespec-*"))
        # Ctrl-C reaches the whole group, and `kill` only the first process.
        (os.kill if stop == signal.SIGTERM else os.killpg)(run.pid, stop)
        said = run.stderr.read()  # To its end, which comes once no worker holds it open.
    assert run.returncode == 128 + stop
    assert not said.replace("thinking", "").strip()
    assert sorted(each.name for each in Path().iterdir()) == ["bot.py", "last.py"]
