"""Scoring one game's rules against the terms of a question."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import log, sqrt

from attrs import frozen

from rulespec.core.rules import Rule
from rulespec.games import all_rules
from rulespec.rulebook.lookup import prepared, vocabulary
from rulespec.rulebook.lookup.reading import is_plain

Pair = tuple[str, str]

# These were chosen on tests/lookup/tuning.jsonl, with tools/lookup_accuracy.py.
SATURATION = 0.5
PLAIN_WORD, FORM, PIECE = 0.5, 0.4, 1.3
COVERAGE, NEAREST, THEME, PAIRS = 0.5, 0.2, 0.2, 0.1

FORMS = {"what-for", "what-if", "how", "still", "on", "already", "apiece", "builder", "helping"}
"""Concepts that give the form of a question, not its subject."""


@frozen
class Entry:
    """A rule, read as terms: its title, each sentence of its wording and each question on it."""

    rule: Rule
    phrasings: tuple[frozenset[str], ...]
    counts: Mapping[str, int]
    pairs: frozenset[Pair]


class Index:
    def __init__(self, game: str, plain_word: float = PLAIN_WORD) -> None:
        ready = prepared.load(game)
        self.entries = [
            _entry(rule, list(prepared.read_phrasings(rule, ready))) for rule in all_rules(game)
        ]
        spread = Counter(term for entry in self.entries for term in entry.counts)
        own = vocabulary.pieces(game)
        self.weights = {
            term: log(1 + len(self.entries) / rules)
            * (
                plain_word
                if is_plain(term)
                else PIECE
                if term in own
                else FORM
                if term in FORMS
                else 1
            )
            for term, rules in spread.items()
        }

    def scores(self, asked: Sequence[str], missed: float) -> list[tuple[float, Rule]]:
        """Each rule's score from 0 to 1. `missed` is the weight of words that no rule has."""
        known = [term for term in asked if term in self.weights]
        weights = {term: self.weights[term] for term in known}
        pairs = _pairs(known)
        return [
            (self._score(entry, weights, pairs, missed), entry.rule)
            for entry in self.entries
            if not weights.keys().isdisjoint(entry.counts)
        ]

    def _score(
        self, entry: Entry, asked: Mapping[str, float], pairs: set[Pair], missed: float
    ) -> float:
        total = sum(asked.values()) + missed
        shared = {term: entry.counts[term] for term in asked if term in entry.counts}

        # How much of the question the rule speaks of, anywhere.
        coverage = sum(asked[term] * n / (n + SATURATION) for term, n in shared.items()) / total
        # How like the question its closest phrasing is.
        nearest = max(
            self._weigh(common) / sqrt(total * self._weigh(phrasing))
            for phrasing in entry.phrasings
            if (common := phrasing.intersection(shared))
        )
        # Whether the question speaks of what the rule is mostly about.
        size = sqrt(sum(self.weights[term] * n * n for term, n in entry.counts.items()))
        theme = sum(asked[term] * n for term, n in shared.items()) / (size * sqrt(total))
        # Word order, which tells "wood on straw" from "straw on wood".
        ordered = len(pairs & entry.pairs) / len(pairs) if pairs else coverage
        return COVERAGE * coverage + NEAREST * nearest + THEME * theme + PAIRS * ordered

    def _weigh(self, some: Iterable[str]) -> float:
        return sum(self.weights[term] for term in sorted(some))


@cache
def index(game: str) -> Index:
    return Index(game)


def _entry(rule: Rule, read: list[list[str]]) -> Entry:
    phrasings = tuple(map(frozenset, read))
    counts = Counter(term for each in read for term in dict.fromkeys(each))
    return Entry(rule, phrasings, counts, frozenset(pair for each in read for pair in _pairs(each)))


def _pairs(sequence: Sequence[str]) -> set[Pair]:
    """The terms that follow each other, with at most one between."""
    return {*zip(sequence, sequence[1:]), *zip(sequence, sequence[2:])}
