"""Verdicts agree with enumeration, and the fuzzer notices when the prover is made wrong."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.fuzzing import oracle, vocabulary
from tests.fuzzing.about_games import FAMILIES
from tests.fuzzing.judging import fuzz

PROJECT = Path(__file__).parents[2]
FAULTS = tomllib.loads(Path(__file__).with_name("faults.toml").read_text())


def settled(seeds):
    tally = fuzz(seeds)
    assert not tally.faults, "\n".join(map(str, tally.faults))
    # A prover that settled nothing would have no fault either.
    for status in ("proved", "failed"):
        assert sum(n for (_, each), n in tally.verdicts.items() if each == status) > len(seeds) / 4
    return tally


def test_a_few_verdicts_agree_with_enumeration():
    settled(range(120))


@pytest.mark.slow
def test_verdicts_of_every_family_agree_with_enumeration():
    verdicts = settled(range(120, 1500)).verdicts
    assert {family for family, _ in verdicts} == {"arguments", *FAMILIES}
    assert verdicts["question", "witnessed"]


@pytest.mark.parametrize("seed", [700447, 705663])
def test_a_race_between_z3_and_a_search_does_not_choose_the_game(seed):
    tally = fuzz([seed])
    assert not tally.faults, tally.faults[0]
    assert tally.verdicts == {("question", "witnessed"): 1}
    assert tally.respelled


def test_the_oracle_lists_every_value():
    assert {each.value for each in oracle.values(vocabulary.Side)} == {0, 1, 2, 3}
    assert len(set(oracle.values(vocabulary.LongSwitches))) == 2**10 - 1
    assert len(set(oracle.values(vocabulary.Piece | None))) == 3 * 2 + 2 + 1


@pytest.mark.parametrize("name", FAULTS)
def test_each_fault_can_still_be_put_in(name):
    for edit in FAULTS[name]["edits"]:
        assert (PROJECT / "rulespec" / edit["file"]).read_text().count(edit["old"]) == 1


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", FAULTS)
def test_the_fuzzer_finds_a_fault_that_is_put_in(tmp_path, name):
    for folder in ("rulespec", "tests/fuzzing"):
        shutil.copytree(PROJECT / folder, tmp_path / folder)
    shutil.copytree(PROJECT / "proofs", tmp_path / "rulespec" / "proofs", dirs_exist_ok=True)
    for edit in FAULTS[name]["edits"]:
        file = tmp_path / "rulespec" / edit["file"]
        file.write_text(file.read_text().replace(edit["old"], edit["new"]))
    run = subprocess.run(
        [
            sys.executable,
            "-m",
            "tests.fuzzing",
            "--fail-fast",
            f"--claims={FAULTS[name]['within']}",
        ],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        text=True,
        capture_output=True,
    )
    found = re.search(r"^# seed (\d+):", run.stdout, re.MULTILINE)
    assert found, run.stdout + run.stderr
    assert run.returncode == 1
    print(run.stdout)
    assert not fuzz([int(found[1])]).faults, "it should be the edit that is at fault"
