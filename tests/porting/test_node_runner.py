"""`run.mjs` asks what `conform` asks, and gives the same verdicts."""

import json
import shutil
import subprocess
from random import Random

import pytest

from rulespec.porting.conformance.choosing import Patterns
from rulespec.porting.conformance.client import Client
from rulespec.porting.conformance.process import Process
from rulespec.porting.conformance.run import ConformanceRun
from rulespec.porting.protocol.server import respond
from tests.porting.node_runner import compare_on_changed_answers, run_node, run_replay
from tests.porting.test_javascript_port import BUGS, EXAMPLE, seed

pytestmark = pytest.mark.slow

HELLO = {"format": 1, "games": {"defifoo": {"operations": ["outcome"]}}}
GREETS = f"console.log(JSON.stringify({json.dumps({'id': 1} | HELLO)}));"
STAYS = "process.stdin.resume();"


def conformed(port, vectors):
    run = ConformanceRun()
    run.examine(Client(port), vectors, Patterns([]), lambda items, _: items)
    return run


def assert_alike(report, run):
    assert [each["id"] for each in report["failed"]] == [f.verdict.vector.id for f in run.failed]
    assert report["counts"]["passed"] == len(run.passed)
    assert report["counts"]["skipped"] == len(run.skipped)
    assert (report["ok"], report["verdict"]) == (run.ok, run.verdict)


def test_the_example_passes_and_each_bug_fails_the_same_vectors(node, sample, written, tmp_path):
    def both(folder):
        with Process([node, str(folder / "port.mjs")], 60) as process:
            run = conformed(process.ask, sample)
        report = run_node(node, written, node, folder / "port.mjs")
        assert_alike(report, run)
        return report

    assert both(EXAMPLE)["verdict"] == "PASSED"
    failed = set()
    for bug in {each["op"]: each for each in BUGS.values()}.values():
        seed(bug, tmp_path)
        failed |= {each["id"].split(".")[1] for each in both(tmp_path)["failed"]}
    assert {"follow", "outcome", "view"} <= failed


@pytest.mark.parametrize("structured", [False, True])
def test_changed_answers_get_the_same_verdicts(node, sample, written, damage, structured):
    compare_on_changed_answers(node, sample, written, damage, Random(structured), structured)


@pytest.mark.parametrize(
    ("declared", "verdict"),
    [
        ({"operations": ["follow"]}, "PASSED IN PART"),
        (
            {"operations": ["follow"], "questions": ["legal"], "moves": "structured"},
            "PASSED IN PART",
        ),
        (
            {"operations": ["Start", "series", "edition"], "players": [3], "options": []},
            "PASSED IN PART",
        ),
        (
            {"operations": ["follow", "edition"], "options": ..., "editions": "any"},
            "PASSED BY PLAY",
        ),
        ({"operations": ["series"], "options": ...}, "PASSED IN PART"),
        ({"operations": []}, "FAILED"),
    ],
)
def test_a_port_is_spared_the_same_vectors(node, sample, written, declared, verdict):
    hello, asked, answers = respond({"op": "hello"}), [], []
    for name, whole in hello["games"].items():
        has = {key: whole[key] if value is ... else value for key, value in declared.items()}
        has["operations"] = [op for op in has["operations"] if op.lower() in whole["operations"]]
        hello["games"][name] = has

    def port(request):
        asked.append(request)
        answers.append(hello if request["op"] == "hello" else respond(request))
        return json.loads(json.dumps(answers[-1]))

    run = conformed(port, sample)
    report, requests = run_replay(node, written, answers)
    assert requests == asked
    assert_alike(report, run)
    assert report["verdict"] == verdict
    told = "\n".join(report["warnings"])
    assert all(warning.partition(". ")[0] in told for warning in run.warnings)
    assert ("only in the vectors of follow" in told) == ("series" in declared["operations"])


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        ("", "closed its output without answering. It was asked hello"),
        (GREETS, "closed its output without answering. It was asked defifoo.outcome."),
        (GREETS + STAYS, "gave no answer in 2 s"),
        (GREETS * 2 + STAYS, "answered request 2 with the id 1"),
        ("console.log('ready');" + STAYS, 'printed "ready", which is not a JSON object'),
        ("""console.log('{"id": 1, "id": 1}');""" + STAYS, "gave a key twice"),
        ("""console.log('{"id": 1, "format": 1}');""" + STAYS, 'it lacks the key "games"'),
        ("process.stdout.write('x'.repeat(9e6)); setInterval(Date, 99);", "over 8000000 bytes"),
    ],
    ids=range(8),
)
def test_a_port_that_breaks_the_protocol_fails(node, written, program, cause):
    seconds = 2 if "2 s" in cause else 60
    report = run_node(node, written, node, "-e", program, flags=["--timeout", seconds])
    assert (report["verdict"], cause in report["fault"]) == ("FAILED", True), report["fault"]


def test_a_wrong_call_or_a_damaged_file_is_named(node, written, tmp_path):
    def error(directory, *words):
        run = subprocess.run([node, directory / "run.mjs", *words], capture_output=True, text=True)
        assert (run.returncode, run.stdout) == (2, "")
        return run.stderr

    assert "give the command" in error(written)
    assert '--op "aply" matches no vector' in error(written, "--op", "aply", "--", node)
    assert "cannot be started" in error(written, "--", tmp_path / "missing")
    copy = shutil.copytree(written, tmp_path / "copy")
    (copy / "defifoo/view.jsonl").write_text("")
    assert "defifoo/view.jsonl has 0 vectors, but manifest.json says" in error(copy, "--", node)
