"""Ranking observations by how well each accounts for the failures.

The constants were chosen to fit the bugs in tests/porting/bugs.toml.
"""

from collections import Counter, defaultdict
from collections.abc import Container
from typing import Any

from rulespec.porting.conformance.blame.evidence import Observation
from rulespec.porting.conformance.blame.what_if import reproducing
from rulespec.porting.conformance.client import Failure

Clues = dict[Failure, dict[Observation, float]]

_RERUN = 24
"""How many of the failures are run again with rules changed, which is the slow part."""
_NARROWED = 0.2
"""What a failed list or game counts for, beside a single step: those that pass clear no rule."""
_POWER, _POWER_IF_BLAMED = 0.4, 0.1
"""How hard passing runs count against a suspect. One that is already blamed needs less."""
_IN_EVERY_FAILURE, _DETAILED = 1.25, 0.95
"""Factors that favour an observation that every failure has, and the simpler of two."""
_LEAST_CREDIT = 0.5
"""What a change that reproduces the port's state earns, even for a rule that mostly passes."""
_MOSTLY, _CLEARLY, _SURELY = 0.7, 0.85, 0.9
"""Levels of suspicion, which is the share of an observation's runs that failed."""
_DIRECTLY = 0.8
"""The mean weight above which an observation bears directly on its failures."""


class Ranking:
    def __init__(self, passes: Counter[Observation]) -> None:
        self.passes = passes
        self._reruns: dict[Failure, set[tuple[Any, str]]] = {}

    def rank(self, clues: Clues, blamed: Container[Any]) -> list[tuple[Observation, float]]:
        """Each observation with its score, best first."""
        covers: dict[Observation, float] = defaultdict(float)
        fails: dict[Observation, float] = defaultdict(float)
        counts = Counter(seen for observed in clues.values() for seen in observed)
        for failure, observed in clues.items():
            share = 1.0 if failure.cause is failure.verdict else _NARROWED
            for seen, weight in observed.items():
                covers[seen] += share * weight
                fails[seen] += share
        confirmed = self._confirmed(clues)
        scores, suspicions = {}, {}
        for seen, cover in covers.items():
            suspicion = suspicions[seen] = fails[seen] / (fails[seen] + self.passes[seen] + 1)
            score = cover * suspicion ** (_POWER_IF_BLAMED if seen.function in blamed else _POWER)
            changed, skipped = confirmed.get(seen, (0.0, 0.0))
            # An effect that is skipped only sometimes points to its condition instead.
            always = suspicion > _MOSTLY and not seen.detail
            score *= 1 + max(changed * min(1, _LEAST_CREDIT + suspicion), skipped * always)
            score *= _IN_EVERY_FAILURE if counts[seen] == len(clues) else 1
            scores[seen] = score * (_DETAILED if seen.detail else 1)
        ranked = sorted(scores, key=lambda seen: -scores[seen])
        if ranked and suspicions[ranked[0]] < _CLEARLY:
            # Two bugs can add up to the function that calls both. One that never works goes first.
            surely = (
                e for e in ranked if suspicions[e] > _SURELY and covers[e] > _DIRECTLY * fails[e]
            )
            if sure := next((seen for seen in surely if not seen.detail), None):
                return [(sure, scores[sure])]
        return [(seen, scores[seen]) for seen in ranked]

    def _confirmed(self, clues: Clues) -> dict[Observation, tuple[float, float]]:
        """For each observation, the share of failures that changing or skipping reproduces."""
        steps = [each for each in clues if each.cause.wrong and each.cause.wrong.differences]
        fresh = [each for each in steps if each not in self._reruns]
        if (wanted := _RERUN - (len(steps) - len(fresh))) > 0:
            for failure in fresh[:: max(1, len(fresh) // wanted)]:
                self._reruns[failure] = set(reproducing(failure.cause))
        tried: Counter[Observation] = Counter()
        hits: Counter[tuple[Observation, str]] = Counter()
        for failure in filter(self._reruns.__contains__, steps):
            for seen in clues[failure]:
                tried[seen] += 1
                for how in ("changed", "skipped"):
                    hits[seen, how] += (seen.function, how) in self._reruns[failure]
        return {e: (hits[e, "changed"] / n, hits[e, "skipped"] / n) for e, n in tried.items()}
