"""Scoring one game's rules against the terms of a question."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import log, sqrt

from attrs import Factory, define, frozen

from rulespec.core.rules import Rule
from rulespec.games import all_rules
from rulespec.rulebook.lookup import prepared, vocabulary
from rulespec.rulebook.lookup.reading import is_plain
from rulespec.rulebook.lookup.subjects import Way, accounted_for, roles, ways

Pair = tuple[str, str]

# These were fitted to the tuning sets in tests/lookup/.
SATURATION = 0.5
PLAIN_WORD, FORM, PIECE = 0.65, 0.4, 1.3
COVERAGE, NEAREST, NEAREST_TO_ASKED, PAIRS = 0.45, 0.23, 0.13, 0.19
SUBJECT, LACKING = 0.39, 0.039
# The weight of a subject's concept that no phrasing has, and what keeps one word from being all.
UNINDEXED, SLACK = 3, 2

FORMS = {"what-for", "what-if", "how", "still", "on", "already", "apiece", "builder", "helping"}
"""Concepts that give the form of a question, not its subject."""


@frozen
class Entry:
    """A rule, read as terms: its title, each sentence of its wording and each question on it."""

    rule: Rule
    phrasings: tuple[frozenset[str], ...]
    counts: Mapping[str, int]
    pairs: frozenset[Pair]
    subject: list[Way]
    expected: Mapping[str, float]
    """For each term, how surprising its absence is from a question on this rule."""


@frozen
class Said:
    """One sentence of a question, as terms with the words they came from."""

    terms: Sequence[tuple[str, str]]
    weight: float = 1
    """Below 1 in the story around the question."""


@define
class _Heard:
    """A question's terms that some rule has, with their weights."""

    weights: dict[str, float] = Factory(dict)
    asked: dict[str, float] = Factory(dict)
    """Those outside the story."""
    pairs: dict[Pair, float] = Factory(dict)
    spoken_of: set[str] = Factory(set)
    """Every term, and the roles of the pieces."""


class Index:
    def __init__(self, game: str, plain_word: float = PLAIN_WORD) -> None:
        ready = prepared.load(game)
        self.entries = [
            _entry(rule, list(prepared.read_phrasings(rule, ready))) for rule in all_rules(game)
        ]
        spread = Counter(term for entry in self.entries for term in entry.counts)
        self._pieces = vocabulary.pieces(game)
        self.weights = {
            term: log(1 + len(self.entries) / rules)
            * (
                plain_word
                if is_plain(term)
                else PIECE
                if term in self._pieces
                else FORM
                if term in FORMS
                else 1
            )
            for term, rules in spread.items()
        }

    def scores(self, question: Sequence[Said], missed: float) -> list[tuple[float, Rule]]:
        """Each rule's score, roughly from 0 to 1. `missed` weighs the words that no rule has."""
        heard = _Heard()
        # The question comes last, so that a term has the weight of its weightiest sentence.
        for said in sorted(question, key=lambda each: each.weight):
            terms = [term for term, _ in said.terms]
            known = [term for term in terms if term in self.weights]
            found = {term: said.weight * self.weights[term] for term in known}
            heard.weights |= found
            heard.asked |= found if said.weight == 1 else {}
            heard.pairs |= dict.fromkeys(sorted(_pairs(known)), said.weight)
            heard.spoken_of.update(terms, roles(said.terms, self._pieces))
        total = sum(heard.weights.values())
        return [
            (total / (total + missed) * self._score(entry, heard), entry.rule)
            for entry in self.entries
            if not heard.weights.keys().isdisjoint(entry.counts)
        ]

    def _score(self, entry: Entry, heard: _Heard) -> float:
        weights, pairs, total = heard.weights, heard.pairs, sum(heard.weights.values())
        # How much of the question the rule speaks of, anywhere.
        counts = ((weight, entry.counts.get(term, 0)) for term, weight in weights.items())
        coverage = sum(x * n / (n + SATURATION) for x, n in counts) / total
        # How like the question its closest phrasing is, with the story and without.
        nearest = self._nearest(entry, weights)
        has_story = heard.asked and heard.asked != weights
        nearest_to_asked = self._nearest(entry, heard.asked) if has_story else nearest
        # Word order, which tells "wood on straw" from "straw on wood".
        in_order = sum(weight for pair, weight in pairs.items() if pair in entry.pairs)
        ordered = in_order / sum(pairs.values()) if pairs else coverage
        # A side rule loses to its main rule unless the question speaks of what sets it apart.
        named = sorted(accounted_for(entry.subject, heard.spoken_of))
        subject = sum(weights.get(term, UNINDEXED) for term in named) / (total + SLACK)
        lacking = sum(x for term, x in entry.expected.items() if term not in weights)
        return (
            COVERAGE * coverage
            + NEAREST * nearest
            + NEAREST_TO_ASKED * nearest_to_asked
            + PAIRS * ordered
            + (SUBJECT * subject - LACKING * lacking if entry.subject else 0)
        )

    def _nearest(self, entry: Entry, weights: Mapping[str, float]) -> float:
        total = sum(weights.values())
        likeness = (
            sum(weights[term] for term in sorted(common)) / sqrt(total * self._weigh(phrasing))
            for phrasing in entry.phrasings
            if (common := phrasing.intersection(weights))
        )
        return max(likeness, default=0)

    def _weigh(self, some: Iterable[str]) -> float:
        return sum(self.weights[term] for term in sorted(some))


@cache
def index(game: str) -> Index:
    return Index(game)


def _entry(rule: Rule, read: list[list[str]]) -> Entry:
    phrasings = tuple(map(frozenset, read))
    counts = Counter(term for each in read for term in dict.fromkeys(each))
    pairs = frozenset(pair for each in read for pair in _pairs(each))
    subject = ways(vocabulary.subjects(rule.game).get(rule.id.partition(".")[2], ""))
    expected = {term: -log(1 - 0.9 * n / len(read)) for term, n in counts.items()}
    return Entry(rule, phrasings, counts, pairs, subject, expected)


def _pairs(sequence: Sequence[str]) -> set[Pair]:
    """The terms that follow each other, with at most one between."""
    return {*zip(sequence, sequence[1:]), *zip(sequence, sequence[2:])}
