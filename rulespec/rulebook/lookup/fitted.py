"""Putting a game's rules in order by fitted weights, which say what each term tells of each rule.

The index only knows which terms a rule has. These weights also know that "tie" speaks against a
rule, and that a term which turns up in stories on anything says little. `tools/lookup_fit.py`
writes them to each game's `book/words/weights.json`.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from rulespec.core.rules import Rule
from rulespec.rulebook.lookup import vocabulary
from rulespec.rulebook.lookup.index import Said
from rulespec.rulebook.lookup.reading import is_plain
from rulespec.rulebook.lookup.subjects import roles

SHARE = 0.03
"""What the fitted score counts for, beside the index's."""
UNIT = 0.1
"""The weights are stored as whole numbers of this."""
_PAIR = 0.5

Scores = list[tuple[float, Rule]]


def features(question: Sequence[Said], game: str) -> dict[str, float]:
    """A question's terms, its pieces' roles and its neighbouring concepts, with their strengths."""
    found: dict[str, float] = {}
    pieces = vocabulary.pieces(game)
    for said in sorted(question, key=lambda each: each.weight):
        terms = [term for term, _ in said.terms]
        concepts = [each for each in terms if not is_plain(each)]
        found |= dict.fromkeys((*terms, *roles(said.terms, pieces)), said.weight)
        found |= dict.fromkeys(map(" ".join, pairwise(concepts)), _PAIR * said.weight)
    # A long question is surer than a short one, but not in proportion to its length.
    length = sum(each * each for each in found.values()) ** 0.25
    return {feature: strength / length for feature, strength in found.items()}


def reordered(scores: Scores, question: Sequence[Said], game: str) -> Scores:
    """Best first. The best score stays as it was, since it says whether the game fits at all."""
    if not scores:
        return []
    stored = load(game)
    gains: defaultdict[str, float] = defaultdict(float)
    for feature, strength in features(question, game).items():
        for entry in stored["weights"].get(feature, "").split():
            number, weight = map(int, entry.split(":"))
            gains[stored["rules"][number]] += SHARE * UNIT * weight * strength
    mixed = [(score + gains[rule.id], rule) for score, rule in scores]
    mixed.sort(key=lambda each: -each[0])
    best = max(score for score, _ in scores)
    return [(best - (mixed[0][0] - score), rule) for score, rule in mixed]


@cache
def load(game: str) -> Any:
    """The ids under "rules", and under "weights" each feature's `RULE'S NUMBER:WEIGHT` entries."""
    return json.loads(path(game).read_bytes())


def path(game: str) -> Path:
    return vocabulary.folder(game) / "weights.json"
