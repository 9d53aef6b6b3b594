"""Find a game for each theorem that needs one and lacks it, and keep it in `proofs/`."""

import sys
from pathlib import Path

from rulespec.verify import catalogue
from rulespec.verify.search.finding import settle_by_game
from rulespec.verify.search.measures import settle_by_best_game
from rulespec.verify.settings import Settings

PROOFS = Path(__file__).resolve().parents[1] / "proofs"


def main(budget=200_000):
    for theorem in catalogue():
        if theorem.expected != "proved" and not theorem.records:
            settle = settle_by_best_game if theorem.is_extreme else settle_by_game
            found = settle(theorem, Settings(search=budget))
            print(theorem.name, found["status"], found.get("reason", found.get("best")), flush=True)
            stem = theorem.name.partition(".")[2]
            records = found.get("records", ())
            for number, text in enumerate(records, start=1):
                name = f"{stem}.{number}.txt" if len(records) > 1 else f"{stem}.txt"
                (PROOFS / theorem.game / "records" / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
