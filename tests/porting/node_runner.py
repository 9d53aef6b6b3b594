"""Running `run.mjs`, and holding its verdicts to those of `conform` on made-up answers."""

import json
import subprocess

from rulespec.porting.conformance.client import Client
from rulespec.porting.protocol.server import respond
from rulespec.porting.protocol.structured import with_moves

REPLAY = """
const fs = require("node:fs"), [file, log] = process.argv.slice(1);
const answers = JSON.parse(fs.readFileSync(file, "utf8"));
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, ...request } = JSON.parse(line);
  fs.appendFileSync(log, JSON.stringify(request) + "\\n");
  console.log(JSON.stringify({ ...answers[id - 1], id }));
});
"""


def run_node(node, directory, *port, flags=()):
    command = [node, directory / "run.mjs", "--json", "--timeout", 60, *flags, "--", *port]
    run = subprocess.run([*map(str, command)], capture_output=True, text=True)
    assert run.stdout, run.stderr
    report = json.loads(run.stdout)
    assert run.returncode == (0 if report["ok"] else 1)
    return report


def run_replay(node, directory, answers):
    """The report on a port that gives these answers in turn, and the requests that it got."""
    file, log = directory.with_name("answers.json"), directory.with_name("requests.jsonl")
    file.write_text(json.dumps(answers))
    log.write_text("")
    report = run_node(node, directory, node, "-e", REPLAY, file, log)
    assert report["fault"] is None
    return report, [json.loads(line) for line in log.read_text(encoding="utf-8").splitlines()]


def places(value, path=()):
    """Each part of parsed JSON, as its holder, its key and its path less any numbers."""
    parts = (
        value.items() if type(value) is dict else enumerate(value) if type(value) is list else ()
    )
    for key, part in parts:
        inner = path if type(key) is int else (*path, key)
        yield value, key, (*inner, type(part).__name__)
        yield from places(part, inner)


def reworded(part, random):
    """A part as a port might give it, which may or may not mean the same."""
    if type(part) is list:
        return random.choice([part[::-1], part[1:] + part[:1], part[::-1], part + part[:1], {}])
    if type(part) is dict:
        spare = random.choice(["A1", "N", "ram", "wood", "refused", "error", "hit"])
        return random.choice(
            [
                {key.title(): each for key, each in reversed(part.items())},
                {spare: random.choice([0, [], None])} | part,
                dict(list(part.items())[1:]),
                list(part.values()),
            ]
        )
    if type(part) is str:
        return random.choice([part.upper(), f"{part}:-/-", part.replace("-", "_")])
    return random.choice([not part, int(part or 0), None])


def changed(vector, damage, random, structured):
    codec, answer = vector.question.codec, vector.expect
    answer = with_moves(answer, codec.structured) if structured else answer
    if vector.question.op == "play" and random.random() < 0.5:
        outcome = codec.game.outcome(vector.expected["state"])
        answer = answer | {"outcome": outcome and codec.write("outcome", outcome)}
    whole = json.loads(json.dumps([answer]))
    # One of each kind of part, so that the few odd ones are tried as often as the many cards.
    kinds = {}
    for holder, key, path in places(whole):
        kinds.setdefault(path, []).append((holder, key))
    holder, key = random.choice(random.choice(list(kinds.values())))
    holder[key] = (damage if random.random() < 0.25 else reworded)(holder[key], random)
    return whole[0] if type(whole[0]) is dict else {}


def compare_on_changed_answers(node, vectors, directory, damage, random, structured, rounds=3):
    hello, outcomes = respond({"op": "hello"}, structured=structured), set()
    for _ in range(rounds):
        answers = [hello, *(changed(each, damage, random, structured) for each in vectors)]
        given = iter(json.loads(json.dumps(answers)))
        client = Client(lambda request, given=given: next(given))
        wrong = {each.id: found for each in vectors if (found := client.examine(each).wrong)}
        report, _ = run_replay(node, directory, answers)
        failed = {each["id"]: each["why"] for each in report["failed"]}
        differing = {id: wrong.get(id) or failed[id] for id in wrong.keys() ^ failed.keys()}
        assert not differing, differing
        outcomes |= {v.id in wrong for v, a in zip(vectors, answers[1:]) if a != v.expect}
    assert outcomes == {True, False}
