"""How well `rulespec conform` finds and blames the bugs seeded in a JavaScript port.

    python tools/seeded_bugs.py forfort tests/porting/ports/forfort/bugs.toml [NAME...]

For each bug it prints the number of vectors that fail, how many of those need only a set-up and
moves, and the place of the right rule in the blame. A bug that no vector catches counts as a miss
for the blame too. Random games are off unless asked for, so the figures can be repeated.

It needs Node. To save time the suite is built and traced once, and an answer that is byte for byte
that of the port with no bug keeps the verdict it had there. `--plain` takes neither short cut.
"""

import argparse
import io
import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

from rulespec import cli
from rulespec.games import find_game
from rulespec.porting.conformance import run as runner
from rulespec.porting.conformance.blame import ranking, spectra
from rulespec.porting.conformance.client import Client, Verdict
from rulespec.porting.vectors.building import build_suite
from rulespec.porting.vectors.vector import Vector

ROOT = Path(__file__).parents[1]
PORTS = {
    "defifoo": ROOT / "docs" / "porting" / "example",
    "forfort": ROOT / "tests" / "porting" / "ports" / "forfort",
}

Json = dict[str, Any]


def sources_of(game: str) -> dict[str, str]:
    return {path.name: path.read_text(encoding="utf-8") for path in PORTS[game].glob("*.mjs")}


def seeded(game: str, name: str, bug: Json) -> dict[str, str]:
    """The port's files, with the bug in them."""
    sources = sources_of(game)
    if (count := sum(text.count(bug["old"]) for text in sources.values())) != 1:
        sys.exit(f"{name}: its old text occurs {count} times in the port, and must occur once")
    return {file: text.replace(bug["old"], bug["new"]) for file, text in sources.items()}


class ShortCuts:
    """What the runs of one game have in common."""

    def __init__(self, game: str) -> None:
        self.suite = build_suite([find_game(game)])
        requests = (json.dumps({"id": 0, **vector.question.request}) for vector in self.suite)
        self.requests = "".join(f"{request}\n" for request in requests).encode()
        self.right = self.answers(PORTS[game])
        self.verdicts: dict[Vector, Verdict] = {}
        self.traces = {name: cache(getattr(spectra, name)) for name in ("in_favour", "steps_of")}

    def answers(self, port: Path) -> list[bytes]:
        command = ["node", port / "port.mjs"]
        try:
            run = subprocess.run(
                command, input=self.requests, capture_output=True, timeout=300, check=False
            )
        except subprocess.TimeoutExpired:
            return []
        return run.stdout.splitlines()

    @contextmanager
    def taken(self, port: Path) -> Iterator[None]:
        answers = zip(self.suite, self.right, self.answers(port))
        unchanged = {vector for vector, right, found in answers if found == right}
        examine = Client.examine

        def examine_once(client: Client, vector: Vector) -> Verdict:
            if vector not in unchanged:
                return examine(client, vector)
            if vector not in self.verdicts:
                self.verdicts[vector] = examine(client, vector)
            return self.verdicts[vector]

        with (
            patch.object(runner, "build_suite", lambda *_, **__: self.suite),
            patch.object(Client, "examine", examine_once),
            patch.multiple(spectra, **self.traces),
            patch.multiple(ranking, **self.traces),
        ):
            yield


def report_on(game: str, sources: dict[str, str], games: int, short: ShortCuts | None) -> Json:
    with tempfile.TemporaryDirectory() as directory:
        port = Path(directory)
        for file, text in sources.items():
            (port / file).write_text(text, encoding="utf-8")
        flags = ["--random-games", games, "--seed", 1, "--save", port / "found.jsonl"]
        arguments = ["conform", "--json", "--game", game, *flags, "--", "node", port / "port.mjs"]
        with short.taken(port) if short else nullcontext(), redirect_stdout(io.StringIO()) as out:
            cli.run([str(each) for each in arguments])
    return json.loads(out.getvalue())


def blamed(report: Json) -> list[str]:
    """The rules that a report names, in the order in which its reader meets them."""
    named = (id for group in report["groups"] for id in (group["rule"], *group["related"]))
    return list(dict.fromkeys(filter(None, named)))


def measure(bug: Json, report: Json) -> Json:
    failed = {id for group in report["groups"] for id in group["vectors"]}
    rules = blamed(report)
    right = (bug["rule"], bug.get("also"))
    return {
        "caught": not report["ok"],
        "failed": len(failed),
        "by_play": sum(id.split(".")[1] == "follow" for id in failed),
        "rank": next((place for place, rule in enumerate(rules, 1) if rule in right), None),
        "blamed": rules[:3],
        "fault": report["fault"],
    }


def line(name: str, result: Json) -> str:
    note = " ".join(rule.partition(".")[2] for rule in result["blamed"])
    if result["fault"]:
        note = f"the port broke down: {result['fault']['message']}"
    figures = f"{result['failed']:>6} {result['by_play']:>7} {result['rank'] or '-':>4}"
    return f"{name:<50} {figures}  {note if result['caught'] else 'NOT CAUGHT'}"


def totals(results: list[Json]) -> str:
    caught = [each for each in results if each["caught"]]
    ranks = [each["rank"] for each in results if each["rank"]]
    rows = [
        ("Caught", len(caught), results),
        ("Caught by only one or two vectors", sum(each["failed"] <= 2 for each in caught), caught),
        ("Caught by play alone", sum(each["by_play"] > 0 for each in caught), caught),
        ("Right rule first", ranks.count(1), results),
        ("Right rule in the top three", sum(rank <= 3 for rank in ranks), results),
    ]
    return "\n".join(
        f"{label}: {count} of {len(of)} ({count / len(of):.0%})" for label, count, of in rows if of
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=PORTS)
    parser.add_argument("bugs", type=Path, help="a TOML file of bugs")
    parser.add_argument("names", nargs="*", help="only these bugs")
    parser.add_argument("--random-games", type=int, default=0, metavar="N", help="as for conform")
    parser.add_argument("--plain", action="store_true", help="take no short cut")
    parser.add_argument("--reports", type=Path, metavar="DIR", help="keep each JSON report here")
    given = parser.parse_args()
    bugs = tomllib.loads(given.bugs.read_text(encoding="utf-8"))
    if unknown := set(given.names) - set(bugs):
        parser.error(f"{given.bugs} has no bug named {', '.join(sorted(unknown))}")
    if not shutil.which("node"):
        parser.error("node is not on the PATH")
    ports = {name: seeded(given.game, name, bugs[name]) for name in given.names or bugs}

    short = None if given.plain else ShortCuts(given.game)
    control = report_on(given.game, sources_of(given.game), given.random_games, short)
    if not control["ok"]:
        sys.exit("the port fails with no bug in it, so nothing can be measured")
    print(f"With no bug, the port passes {control['counts']['passed']:,} vectors.")

    print(f"{'bug':<50} failed by play rank  blamed", flush=True)
    results = []
    for name, sources in ports.items():
        report = report_on(given.game, sources, given.random_games, short)
        if given.reports:
            given.reports.mkdir(parents=True, exist_ok=True)
            (given.reports / f"{name}.json").write_text(json.dumps(report), encoding="utf-8")
        results.append(measure(bugs[name], report))
        print(line(name, results[-1]), flush=True)
    print(totals(results))


if __name__ == "__main__":
    main()
