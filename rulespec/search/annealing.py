"""Simulated annealing: a walk through whole games by small changes, some of them for the worse."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from rulespec.search.growing import Style
from rulespec.search.playing import DeadEnd, Line
from rulespec.search.varying import Varier

_HEATS = (0, 0.03, 0.1, 0.25)
"""The harm that a walk puts up with on average, as a share of what a harmful change does."""
_STRETCH = 3_000
"""The moves that are spent at one heat."""
_CHANGES = {"alike": 4, "other": 4, "draw": 2, "best": 2, "swap": 1, "drop": 1, "add": 1}
_ROUNDS = {1: 0.2, 4: 0.3, None: 1}
"""The small changes, and within how many rounds of the end they are made, each with its share."""
_WAYS = {(x, n): _CHANGES[x] * _ROUNDS[n] for x in _CHANGES for n in _ROUNDS} | {("deal", None): 2}


class Annealer:
    def __init__(self, varier: Varier, random: Random) -> None:
        self._varier, self._random = varier, random
        self._costs, self._gains = dict.fromkeys(_WAYS, 0.0), dict.fromkeys(_WAYS, 0)

    def walk(
        self, line: Line, style: Style, shortest: int, longest: int
    ) -> Iterator[tuple[float, Line]]:
        """A stretch of the walk. Yields each game that it moves to."""
        random, budget = self._random, line.budget
        end = budget.spent + _STRETCH
        heat, harm = random.choice(_HEATS), 0.0
        least = distance = line.judge()
        while budget.spent < end and (length := len(line.moves)):
            change, rounds = way = min(_WAYS, key=self._use_of)
            first = max(0, length - rounds * len(style.policies)) if rounds else 0
            at, before = random.randrange(first, length), budget.spent
            with suppress(DeadEnd):
                other = self._varier.varied(line, change, at, style, longest)
                gain = distance - (found := other.judge(roughly=True))
                if len(other.moves) < shortest and other.to_move():
                    raise DeadEnd
                self._gains[way] += found < least
                least = min(least, found)
                self._varier.learn(gain)
                if gain < 0:
                    harm += (-gain - harm) / 5
                # A shorter game is cheaper to change, and has more cards left.
                is_padded = not gain and len(other.moves) > length and random.random() < 0.8
                if -gain <= heat * harm * random.expovariate(1) and not is_padded:
                    line, distance = other, found
                    yield distance, line
            budget.pay(2)
            self._costs[way] += budget.spent - before

    def _use_of(self, way: tuple[str, int | None]) -> float:
        """Each way gets its share, and more for each time that it gains."""
        return float(self._costs[way] / (_WAYS[way] * (2 + self._gains[way] / _WAYS[way]) ** 0.6))
