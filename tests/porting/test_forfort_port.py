"""An independent port of Forfort passes, and fails by play alone with each of eight bugs in it."""

import json
import tomllib
from subprocess import PIPE, Popen

import pytest

from rulespec.games import find_rule
from rulespec.porting.conformance import run as runner
from tools.seeded_bugs import PORTS, seeded

PORT = PORTS["forfort"]
BUGS = tomllib.loads((PORT / "bugs.toml").read_text(encoding="utf-8"))
NAMED = [
    "siege-power-no-army-bonus",
    "win-not-checked-after-power",
    "last-turn-completion-goes-to-points",
    "swap-remove-army",
    "straight-never-doubles",
    "no-powers-in-the-last-turn",
    "cannot-invade-a-player-who-is-out",
    "stale-wall-counter",
]


@pytest.fixture(scope="module")
def vectors(suite):
    return [vector for vector in suite if vector.id.startswith("forfort.")]


@pytest.fixture(scope="module")
def first_changed(node, vectors, tmp_path_factory):
    """Finds the first `follow` vector that a port answers differently from the right one."""
    games = [vector for vector in vectors if vector.question.op == "follow"]
    requests = tmp_path_factory.mktemp("follow") / "requests.jsonl"
    requests.write_text("".join(json.dumps({"id": 0, **v.question.request}) + "\n" for v in games))

    def answers(port):
        command = [node, port / "port.mjs"]
        with requests.open() as asked, Popen(command, stdin=asked, stdout=PIPE) as process:
            try:
                yield from process.stdout
            finally:
                process.kill()

    right = list(answers(PORT))
    return lambda port: next((v for v, a, b in zip(games, right, answers(port)) if a != b), None)


def conform(cli, monkeypatch, vectors, *arguments):
    # Building the suite again would take longer than running it.
    monkeypatch.setattr(runner, "build_suite", lambda *_, **__: vectors)
    return cli("conform", "--json", "--game", "forfort", "--seed", 1, *arguments)


def test_each_bug_changes_the_port_in_one_place_and_names_real_rules():
    for name, bug in BUGS.items():
        assert bug["new"] != bug["old"]
        assert any(bug["new"] in text for text in seeded("forfort", name, bug).values())
        for id in (bug["rule"], bug.get("also", bug["rule"])):
            assert find_rule(id).id == id


@pytest.mark.slow
def test_the_port_passes_the_suite_and_random_games(node, cli, monkeypatch, vectors):
    command = ["--random-games", 5, "--", node, PORT / "port.mjs"]
    status, report = conform(cli, monkeypatch, vectors, *command)
    assert (status, report["verdict"], report["warnings"]) == (0, "PASSED", [])
    assert report["counts"]["passed"] == len(vectors)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMED)
def test_a_bug_fails_by_play_alone(name, node, cli, monkeypatch, tmp_path, first_changed):
    for file, text in seeded("forfort", name, BUGS[name]).items():
        (tmp_path / file).write_text(text, encoding="utf-8")
    vector = first_changed(tmp_path)
    assert vector, "no game of the suite shows this bug"
    command = ["--", node, tmp_path / "port.mjs", "--follow-only"]
    status, report = conform(cli, monkeypatch, [vector], *command)
    assert (status, report["fault"], report["counts"]["failed"]) == (1, None, 1)
