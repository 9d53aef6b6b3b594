"""How well `rulespec conform` finds and blames the bugs seeded in a JavaScript port.

    python tools/seeded_bugs.py forfort tests/porting/ports/forfort/bugs.toml [NAME...]

For each bug it prints the number of vectors that fail, how many of those need only a set-up and
moves, and the place of the right rule in the blame. A bug that no vector catches counts as a miss
for the blame too. Random games are off unless asked for, so the figures can be repeated.

It needs Node, and a system that can fork: the suite is built once, and each bug gets a copy of the
process, so that no run learns from another.
"""

import argparse
import io
import json
import multiprocessing
import shutil
import sys
import tempfile
import tomllib
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any

from rulespec import cli
from rulespec.games import find_game
from rulespec.porting.conformance import run as runner
from rulespec.porting.vectors.building import build_suite

ROOT = Path(__file__).parents[1]
PORTS = {
    "defifoo": ROOT / "docs" / "porting" / "example",
    "forfort": ROOT / "tests" / "porting" / "ports" / "forfort",
}

Json = dict[str, Any]


def seeded(game: str, name: str, bug: Json) -> dict[str, str]:
    """The port's files, with the bug in them."""
    sources = {path.name: path.read_text(encoding="utf-8") for path in PORTS[game].glob("*.mjs")}
    if (count := sum(text.count(bug["old"]) for text in sources.values())) != 1:
        sys.exit(f"{name}: its old text occurs {count} times in the port, and must occur once")
    return {file: text.replace(bug["old"], bug["new"]) for file, text in sources.items()}


def conform(game: str, port: Path, *flags: str) -> Json:
    with redirect_stdout(io.StringIO()) as printed:
        cli.run(["conform", "--json", "--game", game, *flags, "--", "node", str(port / "port.mjs")])
    return json.loads(printed.getvalue())


def report_on(game: str, sources: dict[str, str], flags: list[str]) -> Json:
    with tempfile.TemporaryDirectory() as directory:
        port = Path(directory)
        for file, text in sources.items():
            (port / file).write_text(text, encoding="utf-8")
        return conform(game, port, "--save", str(port / "found.jsonl"), *flags)


def blamed(report: Json) -> list[str]:
    """The rules that a report blames, in the order in which its reader meets them."""
    return list(dict.fromkeys(group["rule"] for group in report["groups"] if group["rule"]))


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
    parser.add_argument("--random-games", default="0", metavar="N", help="as for conform")
    parser.add_argument("--reports", type=Path, metavar="DIR", help="keep each JSON report here")
    given = parser.parse_args()
    bugs = tomllib.loads(given.bugs.read_text(encoding="utf-8"))
    if unknown := set(given.names) - set(bugs):
        parser.error(f"{given.bugs} has no bug named {', '.join(sorted(unknown))}")
    if not shutil.which("node"):
        parser.error("node is not on the PATH")
    ports = {name: seeded(given.game, name, bugs[name]) for name in given.names or bugs}

    suite = cache(lambda: build_suite([find_game(given.game)]))
    runner.build_suite = lambda *_: suite()
    # This also works out the reference's answers, which every fork then has.
    control = conform(given.game, PORTS[given.game], "--random-games", "0")
    if not control["ok"]:
        sys.exit("the port fails with no bug in it, so nothing can be measured")
    print(f"With no bug, the port passes {control['counts']['passed']:,} vectors.")

    print(f"{'bug':<50} failed by play rank  blamed", flush=True)
    flags = ["--random-games", given.random_games, "--seed", "1"]
    results = []
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        for name, sources in ports.items():
            report = pool.apply(report_on, (given.game, sources, flags))
            if given.reports:
                given.reports.mkdir(parents=True, exist_ok=True)
                (given.reports / f"{name}.json").write_text(json.dumps(report), encoding="utf-8")
            results.append(measure(bugs[name], report))
            print(line(name, results[-1]), flush=True)
    print(totals(results))


if __name__ == "__main__":
    main()
