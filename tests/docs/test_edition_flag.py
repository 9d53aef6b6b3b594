"""`--edition` reaches each command that docs/reference/editions.md names, for unlike editions."""

import json
import sys
from pathlib import Path

import pytest

from rulespec import forfort, read_record
from rulespec.cli import run
from rulespec.porting import to_json

FILES = sorted((Path(__file__).parents[1] / "editions").glob("*.toml"))

pytestmark = pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)


@pytest.fixture
def cli(file, capsys, tmp_path, monkeypatch):
    """What a command prints when it is given the edition. It must succeed, and not warn."""
    monkeypatch.chdir(tmp_path)

    def call(command, *arguments):
        status = run([command, "--edition", str(file), *map(str, arguments)])
        out, err = capsys.readouterr()
        assert (status, err) == (0, ""), out
        assert "invented data" not in out
        assert "Stand-in edition" not in out
        return out

    return call


def test_simulate_replay_explain_and_check(cli, file):
    cli("simulate", "forfort", "--policy", "combine", "--out", "game.txt")
    last = json.loads(cli("replay", "game.txt", "--json").splitlines()[-1])
    assert (last["edition"], bool(last["winners"])) == (file.stem, True)
    told = [json.loads(line) for line in cli("explain", "game.txt", "--json").splitlines()]
    assert [each["legal"] for each in told] == [True] * (last["step"] + 1)
    assert "PASSED games: 1" in cli("check", "game.txt")
    assert run(["explain", "game.txt"]) == 2


@pytest.mark.slow
def test_prove(cli, file):
    result = json.loads(cli("prove", "forfort.somebody-takes-a-last-turn", "--json", "-j", 1))
    edition = forfort.load_edition(file)
    assert result["status"] == "refuted"
    assert read_record(result["records"][0], edition).setup.edition == edition


@pytest.mark.slow
def test_vectors_and_conform(cli, file):
    cli("vectors", "suite", "--game", "forfort")
    written = json.loads(Path("suite/forfort/edition.json").read_text(encoding="utf-8"))
    assert written == json.loads(to_json(forfort.load_edition(file)))
    flags = "--vectors", "suite/forfort/apply.jsonl", "--json", "--timeout", 60
    port = sys.executable, "-m", "rulespec", "serve", "--edition", file
    counts = json.loads(cli("conform", *flags, "--", *port))["counts"]
    assert counts["passed"] > 50
    assert counts["skipped"] == 0
