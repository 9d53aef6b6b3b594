"""The prover can fail: each proved theorem breaks when a line of a rule is changed."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from rulespec.core.bounds import shape_of
from rulespec.verify import catalogue
from rulespec.verify.claims.declaring import further
from rulespec.verify.search.arguments import is_listed

PROJECT = Path(__file__).parents[2]
SABOTAGES = [
    (name, edit)
    for file in sorted(Path(__file__).with_name("sabotages").glob("*.toml"))
    for name, edits in tomllib.loads(file.read_text()).items()
    for edit in edits
]
CACHE = ".rulespec_cache"
THEOREMS = {each.name: each for each in catalogue()}


def test_every_proved_theorem_has_a_sabotage_that_still_applies():
    proved = {name for name, each in THEOREMS.items() if each.expected == "proved"}
    assert proved <= dict(SABOTAGES).keys() <= THEOREMS.keys()
    for name, edit in SABOTAGES:
        assert (PROJECT / "rulespec" / edit["file"]).read_text().count(edit["old"]) == 1, name


def warm_cache(name):
    """The project's own, once it has this theorem's proof. `make prove-all` leaves it so."""
    command = [sys.executable, "-m", "rulespec", "prove", name, "--json"]
    subprocess.run(command, cwd=PROJECT, check=True, capture_output=True)
    (PROJECT / CACHE).mkdir(exist_ok=True)
    return PROJECT / CACHE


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
def test_a_broken_rule_breaks_its_theorem_though_the_cache_is_warm(tmp_path, name, edit):
    rulespec = sabotaged(tmp_path, edit)
    shutil.copytree(warm_cache(name), tmp_path / CACHE)

    def failure(moves):
        run = rulespec("prove", name, "--json", "--search", moves, "--fail-fast")
        assert run.returncode == 1, run.stderr
        result = next(x for x in map(json.loads, run.stdout.splitlines()) if x["name"] == name)
        assert (result["status"], result["cached"]) == ("failed", False), result
        return result

    if THEOREMS[name].expected == "proved":
        # With no search, only the solver can have seen it.
        result = failure("0")
        assert result["counterexample"], result
        assert "FAULT" not in result["reason"]
    result = failure("3000")
    claims = THEOREMS[name].claim, *THEOREMS[name].also
    listed = {
        x for each in claims for x, kind in further(each).items() if is_listed(shape_of(kind))
    }
    for record in result["records"]:
        (tmp_path / "game.txt").write_text(record)
        replay = rulespec("replay", "game.txt", "--check")
        if result["counterexample"]["values"].keys() - listed and replay.returncode == 0:
            continue  # The game is legal. The claim fails there on values that `--check` lacks.
        assert replay.returncode == 1
        raised = (result["counterexample"]["raised"] or "").partition(":")[0]
        assert (raised or name) in replay.stdout + replay.stderr
