"""Ranking events by how well each accounts for the failures.

The constants were tuned on the bugs in tests/porting/bugs.toml.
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


class Ranking:
    def __init__(self, passes: Counter[Observation]) -> None:
        self.passes = passes
        self._reruns: dict[Failure, set[tuple[Any, str]]] = {}

    def rank(self, clues: Clues, blamed: Container[Any]) -> list[tuple[Observation, float]]:
        """Each event with its score, best first."""
        covers: dict[Observation, float] = defaultdict(float)
        fails: dict[Observation, float] = defaultdict(float)
        counts = Counter(event for events in clues.values() for event in events)
        for failure, events in clues.items():
            # Lists and games that pass vouch for no event, so those that fail count for less.
            share = 1.0 if failure.cause is failure.verdict else 0.2
            for event, weight in events.items():
                covers[event] += share * weight
                fails[event] += share
        confirmed = self._confirmed(clues)
        scores, tellings = {}, {}
        for event, cover in covers.items():
            telling = tellings[event] = fails[event] / (fails[event] + self.passes[event] + 1)
            # A rule that is known to be wrong needs less to be blamed for more.
            score = cover * telling ** (0.1 if event[0] in blamed else 0.4)
            changed, skipped = confirmed.get(event, (0.0, 0.0))
            # An effect that is skipped only sometimes points to its condition instead.
            always = telling > 0.7 and not event[2:]
            score *= 1 + max(changed * min(1, 0.5 + telling), skipped * always)
            score *= 1.25 if counts[event] == len(clues) else 1
            scores[event] = score * (0.95 if event[2:] else 1)
        ranked = sorted(scores, key=lambda event: -scores[event])
        if ranked and tellings[ranked[0]] < 0.85:
            # Two bugs can add up to the function that calls both. One that never works goes first.
            surely = (e for e in ranked if tellings[e] > 0.9 and covers[e] > 0.8 * fails[e])
            if sure := next((event for event in surely if not event[2:]), None):
                return [(sure, scores[sure])]
        return [(event, scores[event]) for event in ranked]

    def _confirmed(self, clues: Clues) -> dict[Observation, tuple[float, float]]:
        """The shares of each event's failures that changing, or skipping, its rule reproduces."""
        steps = [each for each in clues if each.cause.wrong and each.cause.wrong.differences]
        fresh = [each for each in steps if each not in self._reruns]
        if (wanted := _RERUN - (len(steps) - len(fresh))) > 0:
            for failure in fresh[:: max(1, len(fresh) // wanted)]:
                self._reruns[failure] = set(reproducing(failure.cause))
        tried: Counter[Observation] = Counter()
        hits: Counter[tuple[Observation, str]] = Counter()
        for failure in filter(self._reruns.__contains__, steps):
            for event in clues[failure]:
                tried[event] += 1
                for how in ("changed", "skipped"):
                    hits[event, how] += (event[0], how) in self._reruns[failure]
        return {e: (hits[e, "changed"] / n, hits[e, "skipped"] / n) for e, n in tried.items()}
