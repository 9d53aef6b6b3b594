"""Ranking events by how well each accounts for the failures.

The constants were tuned on the bugs in tests/porting/bugs.toml.
"""

from collections import Counter, defaultdict
from collections.abc import Container
from typing import Any

from rulespec.porting.conformance.evidence import Event
from rulespec.porting.conformance.examiner import Failure
from rulespec.porting.conformance.what_if import reproducing

Clues = dict[Failure, dict[Event, float]]

_RERUN = 24
"""How many of the failures are run again with rules changed, which is the slow part."""


class Ranking:
    def __init__(self, passes: Counter[Event]) -> None:
        self.passes = passes
        self._reruns: dict[Failure, set[tuple[Any, str]]] = {}

    def rank(self, clues: Clues, blamed: Container[Any]) -> list[tuple[Event, float]]:
        """Each event with its score, best first."""
        covers: dict[Event, float] = defaultdict(float)
        fails: dict[Event, float] = defaultdict(float)
        for failure, events in clues.items():
            # Lists and games that pass vouch for no event, so those that fail count for less.
            share = 1.0 if failure.cause is failure.verdict else 0.2
            for event, weight in events.items():
                covers[event] += share * weight
                fails[event] += share
        confirmed = self._confirmed(clues)
        scores = {}
        for event, cover in covers.items():
            telling = fails[event] / (fails[event] + self.passes[event] + 1)
            # A rule that is known to be wrong needs less to be blamed for more.
            score = cover * telling ** (0.1 if event[0] in blamed else 0.4)
            scores[event] = score * (1 + confirmed.get(event, 0)) * (0.95 if event[2:] else 1)
        return sorted(scores.items(), key=lambda each: -each[1])

    def _confirmed(self, clues: Clues) -> dict[Event, float]:
        """For each event, the share of its failures that a change to its rule reproduces."""
        steps = [each for each in clues if each.cause.wrong and each.cause.wrong.differences]
        fresh = [each for each in steps if each not in self._reruns]
        if (wanted := _RERUN - (len(steps) - len(fresh))) > 0:
            for failure in fresh[:: max(1, len(fresh) // wanted)]:
                self._reruns[failure] = set(reproducing(failure.cause))
        tried: Counter[Event] = Counter()
        reproduced: Counter[Event] = Counter()
        for failure in filter(self._reruns.__contains__, steps):
            found = self._reruns[failure]
            for event in clues[failure]:
                tried[event] += 1
                # An effect that is skipped only sometimes points to its condition instead.
                skipped = (event[0], "skipped") in found and not event[2:]
                reproduced[event] += skipped or (event[0], "changed") in found
        return {event: reproduced[event] / count for event, count in tried.items()}
