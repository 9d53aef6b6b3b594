"""Ranking rules by how well each accounts for some failures.

Every mark is from 0 to 1, and none has a weight. A rule's fit is the sum of two: for its best
outcome, alone and within a context. Three more can support a fit but not make one, since an example
may fail for another rule's fault: the score is the fit times one plus their sum.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import prod, sqrt

from attrs import frozen

from rulespec.contract.game import AnyGame
from rulespec.contract.porting import Context
from rulespec.core.rules import Rule
from rulespec.games import all_rules
from rulespec.porting.conformance.blame.evidence import Aspect, Evidence, in_favour
from rulespec.porting.conformance.blame.spectra import Feature, Passes, spectra, steps_of
from rulespec.porting.coverage.contexts import contexts_of
from rulespec.porting.coverage.outcomes import RuleOutcome
from rulespec.porting.vectors.vector import Vector, examples_shown

_BY_CHANCE = 0.01
"""How often chance alone may make a report say that a bug is confined to a context."""

Marks = Mapping[str, float]
"""By a rule's id."""


@frozen(eq=False)
class Case:
    """One step that failed, and the sources of the vectors that met it."""

    evidence: tuple[Evidence, ...]
    sources: set[str]


@frozen
class Confinement:
    """A context that every failure is in. `elsewhere` like steps outside it are known to pass."""

    context: Context
    elsewhere: int

    def __str__(self) -> str:
        return (
            f"This goes wrong only {self.context.words}. "
            f"Elsewhere the port gets {self.elsewhere:,} such steps right."
        )


class Examples:
    """The rulebook's worked examples, which tell what a rule's wording is about."""

    def __init__(self, game: AnyGame, vectors: Iterable[Vector]) -> None:
        self.rules = examples_shown(game.name)
        self.evidence: dict[str, dict[Aspect, Evidence]] = defaultdict(dict)
        for vector in vectors:
            for source in self.rules.keys() & vector.sources:
                traced = (x for _, step in steps_of(vector.question) for x in in_favour(step))
                self.evidence[source] |= {each.aspect: each for each in traced}


class Ranking:
    def __init__(
        self, game: AnyGame, cases: Sequence[Case], passes: Passes, examples: Examples
    ) -> None:
        self.game, self.cases, self.passes, self.examples = game, cases, passes, examples
        self.failed = spectra(each for case in cases for each in case.evidence)
        self.fits = {
            aspect: {feature: self._fit(aspect, feature) for feature in failed.having}
            for aspect, failed in self.failed.items()
        }
        alone, in_context = self._by_outcome(in_context=False), self._by_outcome(in_context=True)
        pointed = self._by_pointing()
        support = pointed, self._by_failed_examples(), self._by_like_examples()
        scores = {
            id: (alone.get(id, 0) + in_context.get(id, 0))
            * (1 + sum(x.get(id, 0) for x in support))
            for id in {**alone, **pointed}
        }
        known = {rule.id: rule for rule in all_rules(game)}
        # A tie goes to the rule that was done first: a callee, or a cause before its effects.
        ranked = sorted(scores, key=lambda id: -round(scores[id], 6))
        self.rules = [known[id] for id in ranked if id in known]
        """The likeliest first."""

    def _fit(self, aspect: Aspect, *features: Feature) -> float:
        """The square of Ochiai's coefficient, which adds up over aspects.

        It is the share of the failures that have these features, times the share of the steps with
        these features that fail.
        """
        failed = self.failed[aspect].count(*features)
        return failed / len(self.cases) * self._failing(aspect, *features)

    def _failing(self, aspect: Aspect, *features: Feature) -> float:
        failed, passes = self.failed[aspect].count(*features), self.passes[aspect]
        return failed and failed / (failed + passes.count(*features) * passes.weight)

    def _by_outcome(self, in_context: bool) -> Marks:
        """How well its best outcome fits, perhaps within the context that suits that best."""
        total: dict[str, float] = defaultdict(float)
        for aspect, fits in self.fits.items():
            contexts = [each for each in fits if isinstance(each, Context)] if in_context else []
            best: dict[str, float] = defaultdict(float)
            for outcome in (each for each in fits if isinstance(each, RuleOutcome)):
                fit = max([fits[outcome], *(self._fit(aspect, outcome, x) for x in contexts)])
                best |= {id: max(best[id], fit) for id in outcome.rules}
            for id, fit in best.items():
                total[id] += fit
        return {id: sqrt(fit) for id, fit in total.items()}

    def _by_pointing(self) -> Marks:
        """Each failure has one vote, which the rules that it points straight at share."""
        votes: dict[str, float] = defaultdict(float)
        for nearest in (case.evidence[0].nearest for case in self.cases):
            for id in sorted(nearest):
                votes[id] += 1 / len(nearest) / len(self.cases)
        return votes

    def _by_failed_examples(self) -> Marks:
        """Ochiai's coefficient again, between its examples and those that failed."""
        shown = self.examples.rules
        sources = shown.keys() & {source for case in self.cases for source in case.sources}
        failed = Counter(id for source in sources for id in shown[source])
        every = Counter(id for ids in shown.values() for id in ids)
        return {id: count / sqrt(len(sources) * every[id]) for id, count in failed.items()}

    def _by_like_examples(self) -> Marks:
        """How much of what marks out the failures is in one of its examples, failed or not."""
        whole = sum(fit**2 for fits in self.fits.values() for fit in fits.values())
        best: dict[str, float] = defaultdict(float)
        for source, evidence in self.examples.evidence.items():
            shared = sum(
                self.fits[aspect].get(feature, 0) ** 2
                for aspect in self.fits.keys() & evidence
                for feature in evidence[aspect].features
            )
            for id in self.examples.rules[source]:
                best[id] = max(best[id], shared / whole)
        return best

    def _best_outcome(self, rule: Rule) -> tuple[Aspect, RuleOutcome] | None:
        found = [
            (aspect, each)
            for aspect, fits in self.fits.items()
            for each in fits
            if isinstance(each, RuleOutcome) and rule.id in each.rules
        ]
        return max(found, key=lambda pair: self.fits[pair[0]][pair[1]], default=None)

    def explained(self) -> list[Case]:
        """The cases that have the first rule's best outcome."""
        if (best := self._best_outcome(self.rules[0])) is None:
            return list(self.cases)
        return [
            case
            for case in self.cases
            if any(each.aspect == best[0] and best[1] in each.outcomes for each in case.evidence)
        ]

    def accounts_for_them(self, rule: Rule) -> bool:
        """Whether most of the cases have one of its outcomes, and that outcome mostly fails."""
        best = self._best_outcome(rule)
        return best is not None and self.fits[best[0]][best[1]] > 1 / 2

    def confinement(self, rule: Rule) -> Confinement | None:
        """A context that holds every failure, where the rule mostly fails, and not by chance."""
        if (best := self._best_outcome(rule)) is None:
            return None
        # Like steps are those with the rule's most telling outcome that the failures all share.
        aspect, fits = best[0], self.fits[best[0]]
        outcomes = (x for x in fits if isinstance(x, RuleOutcome) and rule.id in x.rules)
        outcome = max(outcomes, key=lambda x: (self.failed[aspect].count(x), fits[x]))
        failed, passes = self.failed[aspect].count(outcome), self.passes[aspect]
        steps, found = failed + passes.count(outcome), []
        for context in self.cases[0].evidence[0].contexts:
            if all(context in case.evidence[0].contexts for case in self.cases):
                inside = failed + passes.count(outcome, context)
                # Fisher's exact test: that failures drawn at random would all be inside.
                chance = prod((inside - n) / (steps - n) for n in range(failed))
                if chance * len(contexts_of(self.game)) < _BY_CHANCE:
                    found.append((self._failing(aspect, outcome, context), steps - inside, context))
        share, elsewhere, best_context = max(found, key=lambda x: x[0], default=(0, 0, None))
        return Confinement(best_context, elsewhere) if best_context and share > 1 / 2 else None
