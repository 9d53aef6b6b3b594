"""The prover can fail: each proved theorem breaks when a line of a rule is changed."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from rulespec.verify import catalogue

PROJECT = Path(__file__).parents[2]
SABOTAGES = [
    (name, edit)
    for file in sorted(Path(__file__).with_name("sabotages").glob("*.toml"))
    for name, edits in tomllib.loads(file.read_text()).items()
    for edit in edits
]
THEOREMS = {each.name: each for each in catalogue()}


def test_every_proved_theorem_has_a_sabotage_that_still_applies():
    proved = {name for name, each in THEOREMS.items() if each.expected == "proved"}
    assert proved <= dict(SABOTAGES).keys() <= THEOREMS.keys()
    for name, edit in SABOTAGES:
        assert (PROJECT / "rulespec" / edit["file"]).read_text().count(edit["old"]) == 1, name


def sabotaged(folder, edit):
    """Runs commands on a copy of the project with one rule edited, as its editor would."""
    shutil.copytree(PROJECT / "rulespec", folder / "rulespec")
    shutil.copytree(PROJECT / "proofs", folder / "rulespec" / "proofs", dirs_exist_ok=True)
    file = folder / "rulespec" / edit["file"]
    file.write_text(file.read_text().replace(edit["old"], edit["new"]))
    environment = {**os.environ, "PYTHONPATH": str(folder)}
    return lambda *arguments: subprocess.run(
        [sys.executable, "-m", "rulespec", *arguments],
        cwd=folder,
        env=environment,
        text=True,
        capture_output=True,
    )


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        pytest.param(
            name,
            edit,
            id=f"{name}: {edit['why']}",
            marks=pytest.mark.slow if THEOREMS[name].headline else pytest.mark.exhaustive,
        )
        for name, edit in SABOTAGES
    ],
)
def test_a_broken_rule_breaks_its_theorem(tmp_path, name, edit):
    rulespec = sabotaged(tmp_path, edit)
    run = rulespec("prove", name, "--json", "--search", "3000", "--fail-fast")
    assert run.returncode == 1, run.stderr
    result = next(each for each in map(json.loads, run.stdout.splitlines()) if each["name"] == name)
    assert result["status"] == "failed", result
    if THEOREMS[name].expected == "proved":
        assert result["counterexample"], result
        assert result["reason"] != "a legal game breaks it", "the solver should have seen it too"
    for record in result["records"]:
        (tmp_path / "game.txt").write_text(record)
        replay = rulespec("replay", "game.txt", "--check")
        assert replay.returncode == 1
        raised = (result["counterexample"]["raised"] or "").partition(":")[0]
        assert (raised or name) in replay.stdout + replay.stderr
