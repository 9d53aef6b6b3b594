"""The nearest game of one sort, and how its search has gone."""

from collections.abc import Callable
from math import inf

from attrs import define

from rulespec.search.playing import Line

_STALE = 10_000
"""The fewest moves spent on a game without improving it, before it counts as stuck."""


@define
class Niche:
    line: Line | None = None
    """Up to its nearest position."""
    distance: float = inf
    record: float = inf
    repeats: int = 0
    """The least plain distance at which it has stalled, and how often it has done so again."""
    astray: Line | None = None
    """Where the walk from `line` has got to."""
    shortest: int = 0
    """The fewest moves that an unfinished game must have."""
    spent: float = 0
    improved: float = 0
    """What had been spent at the last gain or stall."""
    tries: int = 0
    """Changes since then."""
    stalls: int = 0

    @property
    def nearest(self) -> float:
        return min(self.record, self.distance)

    def offer(self, distance: float, line: Line, prefers: Callable[[Line, Line], bool]) -> None:
        if self.is_too_short(line):
            return
        if distance < self.distance:
            self.improved, self.tries, self.astray = self.spent, 0, None
        # An equal game may take over too, so that the search drifts across a plateau.
        is_welcome = distance == self.distance and self.line and prefers(line, self.line)
        if distance < self.distance or is_welcome:
            self.line, self.distance = line, distance

    def is_too_short(self, line: Line) -> bool:
        return len(line.moves) < self.shortest and bool(line.to_move())

    def stalls_now(self) -> bool:
        """Count one more try, and say whether there have been too many in vain."""
        self.tries += 1
        if self.tries <= 4 or self.spent - self.improved <= _STALE + self.spent / 30:
            return False
        self.tries, self.improved, self.stalls = 0, self.spent, self.stalls + 1
        return True

    def note_stall(self, plain: float) -> None:
        if plain <= self.record:
            self.record, self.repeats = plain, self.repeats + 1 if plain == self.record else 0

    def empty(self, shortest: int = 0) -> None:
        self.line, self.astray, self.distance, self.shortest = None, None, inf, shortest
