"""Fit each built-in game's `book/words/weights.json`, by multinomial logistic regression.

It learns from the rules' phrasings and tests/lookup/tuning*.jsonl, never from the held-out set.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from zlib import crc32

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax

from rulespec.files import write_text
from rulespec.games import BUILT_IN, all_rules
from rulespec.rulebook.lookup import fitted, prepared
from rulespec.rulebook.lookup.index import Said, index
from rulespec.rulebook.lookup.matching import said_in
from rulespec.rulebook.lookup.reading import read_question, terms
from rulespec.rulebook.lookup.text import words

SETS = Path(__file__).resolve().parents[1] / "tests" / "lookup"
PENALTY = 0.05
QUESTION = 2  # What a tuning question counts for, beside a phrasing.
LEAST = 0.3  # Smaller weights are left out, which keeps the file small.


def questions(game: str) -> list[dict]:
    """The tuning questions that a game answers."""
    found = []
    for path in sorted(SETS.glob("tuning*.jsonl")):
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            if accept := [id for id in row["accept"] if id.startswith(f"{game}.")]:
                said = said_in(read_question(row["question"]), game)
                found.append({**row, "accept": accept, "said": said, "set": path.name})
    return found


def fit(game: str, rows: list[dict]) -> dict:
    ids = [rule.id for rule in all_rules(game)]
    examples = [(row["said"], row["accept"], QUESTION) for row in rows] + [
        ([Said(list(terms(words(text), language, game)))], [rule.id], 1)
        for rule in all_rules(game)
        for text, language in prepared.phrasings(rule)
    ]
    read = [fitted.features(said, game) for said, _, _ in examples]
    uses = Counter(feature for each in read for feature in each)
    columns = {name: at for at, name in enumerate(sorted(x for x in uses if uses[x] > 1))}
    given = np.zeros((len(examples), len(columns)))
    wanted = np.zeros((len(examples), len(ids)))
    for at, (_, accept, counts_for) in enumerate(examples):
        wanted[at, [ids.index(id) for id in accept]] = counts_for / len(accept)
        for feature in read[at].keys() & columns.keys():
            given[at, columns[feature]] = read[at][feature]
    sparse, shape = csr_array(given), (len(columns), len(ids))

    def loss_and_slope(flat):
        logs = log_softmax(sparse @ flat.reshape(shape), axis=1)
        slope = sparse.T @ (wanted.sum(axis=1, keepdims=True) * np.exp(logs) - wanted)
        return PENALTY / 2 * flat @ flat - (wanted * logs).sum(), slope.ravel() + PENALTY * flat

    options = {"maxiter": 40, "maxcor": 5}
    best = minimize(
        loss_and_slope, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options=options
    )
    weights = {
        feature: " ".join(
            f"{at}:{round(row[at] / fitted.UNIT)}" for at in np.flatnonzero(abs(row) > LEAST)
        )
        for feature, row in zip(columns, best.x.reshape(shape))
    }
    return {"rules": ids, "weights": {name: each for name, each in weights.items() if each}}


def check() -> None:
    """Fit on two thirds of the questions, and rank the other third within the right game."""
    counts: dict[str, Counter] = {}
    for game in BUILT_IN:
        rows = questions(game)
        aside = [row for row in rows if crc32(row["question"].encode()) % 3 == 0]
        fitted.load(game).update(fit(game, [row for row in rows if row not in aside]))
        for row in aside:
            scores = sorted(index(game).scores(row["said"], 0), key=lambda each: -each[0])
            mixed = fitted.reordered(scores, row["said"], game)
            counts.setdefault(row["set"], Counter()).update(
                questions=1,
                before=sum(rule.id in row["accept"] for _, rule in scores[:1]),
                after=sum(rule.id in row["accept"] for _, rule in mixed[:1]),
            )
    for name, each in counts.items():
        print("{}: of {questions}, {before} right without and {after} with".format(name, **each))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help=check.__doc__)
    if parser.parse_args().check:
        check()
        return
    for game in BUILT_IN:
        text = json.dumps(fit(game, questions(game)), ensure_ascii=False, indent=0)
        write_text(fitted.path(game), text + "\n", overwrite=True)
        print(f"wrote {fitted.path(game)}")


if __name__ == "__main__":
    main()
