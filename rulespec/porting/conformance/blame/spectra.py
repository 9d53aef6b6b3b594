"""Counting steps by their outcomes and contexts: the spectra that rules are ranked from."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from random import Random

from rulespec.contract.porting import Context
from rulespec.porting.conformance.blame.evidence import SINGLE_STEPS, Aspect, Evidence, in_favour
from rulespec.porting.conformance.client import Verdict
from rulespec.porting.coverage.outcomes import RuleOutcome
from rulespec.porting.protocol.messages import Question, probed

MOST_TRACED = 2_000
"""Of the steps of one operation that passed. Beyond that, a sample stands for them all."""

Feature = RuleOutcome | Context


class Spectrum:
    """Some steps, each of which stands for `weight`."""

    def __init__(self, steps: Sequence[Evidence], weight: float = 1) -> None:
        self.size, self.weight = len(steps), weight
        self.having: dict[Feature, int] = defaultdict(int)
        """For each feature, a bit for each step that has it."""
        for index, step in enumerate(steps):
            for feature in step.features:
                self.having[feature] |= 1 << index

    def count(self, *features: Feature) -> int:
        """How many steps have all of these."""
        steps = (1 << self.size) - 1
        for feature in features:
            steps &= self.having.get(feature, 0)
        return steps.bit_count()


def spectra(evidence: Iterable[Evidence], weight: float = 1) -> dict[Aspect, Spectrum]:
    found = defaultdict(list)
    for each in evidence:
        found[each.aspect].append(each)
    return {aspect: Spectrum(steps, weight) for aspect, steps in found.items()}


class Passes:
    """The steps that a port got right. Those of an operation are traced when it is first needed."""

    def __init__(self, steps: Iterable[Question]) -> None:
        self.steps = list(steps)
        self._spectra: dict[str, dict[Aspect, Spectrum]] = {}

    def __getitem__(self, aspect: Aspect) -> Spectrum:
        if aspect.op not in self._spectra:
            steps = [each for each in self.steps if each.op == aspect.op]
            sample = Random(0).sample(steps, min(len(steps), MOST_TRACED))
            evidence = (each for step in sample for each in in_favour(step))
            self._spectra[aspect.op] = spectra(evidence, len(steps) / max(1, len(sample)))
        return self._spectra[aspect.op].get(aspect) or Spectrum([])


def steps_of(question: Question) -> list[tuple[int, Question]]:
    """The single steps that a question tests, each with its place in a game that is followed."""
    is_game = question.op == "follow" and question.given["steps"]
    steps = probed(question) if is_game else [(0, question)]
    return [(index, step) for index, step in steps if step.op in SINGLE_STEPS]


def passed_steps(verdict: Verdict) -> Iterator[Question]:
    """In a game that goes wrong, the steps before the first wrong one still passed."""
    end = (verdict.wrong.step or 0) if verdict.wrong else None
    steps = steps_of(verdict.question) if end != 0 else ()
    return (step for index, step in steps if end is None or index < end)


def identity(step: Question) -> Hashable:
    """The same for a step however it was reached, and much quicker to make than its id."""
    return step.op, *(tuple(each) if type(each) is list else each for each in step.given.values())
