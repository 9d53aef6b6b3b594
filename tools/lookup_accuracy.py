"""Measure the look-up on sets of questions, as the table in docs/reference/lookup.md.

Each line of a set is {"question", "accept": [rule ids], "language"}. An empty `accept` means
that the look-up should decline.
"""

import argparse
import json
from pathlib import Path

from rulespec.rulebook.lookup import ask

MEASURES = (
    "Right answer in the top three",
    "... in English",
    "... in French",
    "Right answer first",
    "Answerable, but declined",
    "Unanswerable, and declined",
)


def answered(path: Path) -> list[dict]:
    """Each question of a set, with the ids that the look-up gives under `got`."""
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [{**row, "got": [rule.id for rule in ask(row["question"])]} for row in rows]


def is_right(row: dict) -> bool:
    return bool(set(row["got"]) & set(row["accept"])) if row["accept"] else not row["got"]


def measure(rows: list[dict]) -> dict[str, list[bool]]:
    """For each measure, whether it holds of each question that it applies to."""
    answerable = [row for row in rows if row["accept"]]
    results = (
        [is_right(row) for row in answerable],
        [is_right(row) for row in answerable if row["language"] == "en"],
        [is_right(row) for row in answerable if row["language"] == "fr"],
        [any(id in row["accept"] for id in row["got"][:1]) for row in answerable],
        [not row["got"] for row in answerable],
        [not row["got"] for row in rows if not row["accept"]],
    )
    return dict(zip(MEASURES, results))


def table(rows: list[dict]) -> str:
    lines = ["| Measure | Questions | Share |", "|---|---|---|"]
    for name, results in measure(rows).items():
        if results:
            hits, total = sum(results), len(results)
            lines.append(f"| {name} | {hits} of {total} | {hits / total:.1%} |")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path, metavar="SET.jsonl")
    parser.add_argument("--misses", action="store_true", help="list the questions it gets wrong")
    arguments = parser.parse_args()
    for path in arguments.sets:
        rows = answered(path)
        print(f"{path}\n\n{table(rows)}\n")
        for row in rows:
            if arguments.misses and not is_right(row):
                print(f"{row['question']}\n  wanted {row['accept']}\n  got    {row['got']}")


if __name__ == "__main__":
    main()
