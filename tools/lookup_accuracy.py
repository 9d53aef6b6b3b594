"""Measure the look-up on sets of questions, as the table in docs/reference/lookup.md.

Each line of a set is {"question", "accept": [rule ids], "language"}, and perhaps "kind". An empty
`accept` means that the look-up should decline.
"""

import argparse
import json
from pathlib import Path

from rulespec.rulebook.lookup import ask

PARTS = {
    "in English": ("language", "en"),
    "in French": ("language", "fr"),
    "for plain questions": ("kind", "plain"),
    "for slang and typos": ("kind", "casual"),
    "for one piece against another": ("kind", "pair"),
    "for long stories": ("kind", "story"),
}


def answered(path: Path) -> list[dict]:
    """Each question of a set, with the ids that the look-up gives under `got`."""
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [{**row, "got": [rule.id for rule in ask(row["question"])]} for row in rows]


def is_right(row: dict) -> bool:
    """Whether the first answer settles it, or it is rightly declined."""
    return any(id in row["accept"] for id in row["got"][:1]) if row["accept"] else not row["got"]


def measure(rows: list[dict]) -> dict[str, list[bool]]:
    """For each measure, whether it holds of each question that it applies to."""
    answerable = [row for row in rows if row["accept"]]
    parts = {
        f"... {name}": [is_right(row) for row in answerable if row.get(key) == value]
        for name, (key, value) in PARTS.items()
    }
    return {
        "Right answer first": list(map(is_right, answerable)),
        **parts,
        "Right answer in the top three": [bool({*x["got"]} & {*x["accept"]}) for x in answerable],
        "Answerable, but declined": [not row["got"] for row in answerable],
        "Unanswerable, and declined": [not row["got"] for row in rows if not row["accept"]],
    }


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
