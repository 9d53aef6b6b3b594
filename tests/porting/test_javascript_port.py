"""The JavaScript example passes, and each bug seeded in it is blamed on the rule that it breaks."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

HERE = Path(__file__).parent
EXAMPLE = HERE.parents[1] / "docs" / "porting" / "example"
BUGS = tomllib.loads((HERE / "javascript_bugs.toml").read_text(encoding="utf-8"))


def rulespec(*arguments):
    command = [sys.executable, "-m", "rulespec", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module")
def vectors(tmp_path_factory):
    directory = tmp_path_factory.mktemp("suite") / "vectors"
    run = rulespec("vectors", "--game", "defifoo", directory)
    assert run.returncode == 0, run.stderr
    return directory / "defifoo"


def conform(node, port, *flags):
    run = rulespec("conform", "--json", "--game", "defifoo", *flags, "--", node, port / "port.mjs")
    assert run.stdout, run.stderr
    return run.returncode, json.loads(run.stdout)


def seed(bug, directory):
    sources = {path.name: path.read_text(encoding="utf-8") for path in EXAMPLE.glob("*.mjs")}
    assert sum(text.count(bug["old"]) for text in sources.values()) == 1
    for name, text in sources.items():
        (directory / name).write_text(text.replace(bug["old"], bug["new"]), encoding="utf-8")


def assert_blamed(request, bug, node, directory, *flags):
    seed(bug, directory)
    status, report = conform(node, directory, "--random-games", 0, *flags)
    assert status == 1
    assert report["fault"] is None
    first = report["groups"][0]
    assert bug["rule"] in (first["rule"], *first["related"])
    assert first["options"] == ([bug["plays"]] if "plays" in bug else [])
    if "miss" in bug:
        request.applymarker(pytest.mark.xfail(reason=bug["miss"], strict=False))
    assert [group["rule"] for group in report["groups"]] == [bug["rule"]]


@pytest.mark.slow
def test_the_port_passes_the_suite_and_random_games(node, tmp_path):
    random_play = ["--random-games", 5, "--seed", 1, "--save", tmp_path / "disagreement.jsonl"]
    status, report = conform(node, EXAMPLE, *random_play)
    assert report["groups"] == []
    assert status == 0
    assert report["counts"]["passed"] > 1000
    assert report["counts"]["skipped"] == 0
    assert report["random"]["games"] == 5


@pytest.mark.slow
@pytest.mark.parametrize("name", BUGS)
def test_the_vectors_of_its_operation_blame_a_bug_on_its_rule(
    request, name, node, vectors, tmp_path
):
    bug = BUGS[name]
    assert_blamed(request, bug, node, tmp_path, "--vectors", vectors / f"{bug['op']}.jsonl")


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", BUGS)
def test_the_whole_suite_blames_a_bug_on_its_rule(request, name, node, tmp_path):
    assert_blamed(request, BUGS[name], node, tmp_path)
