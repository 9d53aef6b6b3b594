"""The questions that have been found, and the cells of the coverage table that each fills.

A set of cells is one integer, with a run of bits for each outcome and in it a bit for each context.
The run has every context twice. Its second half is for the built-in edition alone, since many
ports play no other.
"""

from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from rulespec.porting.coverage.contexts import contexts_of
from rulespec.porting.coverage.observing import observe
from rulespec.porting.coverage.table import by_vector
from rulespec.porting.vectors.stored import probe_at
from rulespec.records import Record

KEPT = 7
"""The questions kept for a cell, so that there is a choice."""


@dataclass(eq=False, slots=True)
class Position:
    """Games that begin alike share their first positions."""

    setup: object
    state: object
    moves: tuple = ()
    before: "Position | None" = None
    found: list = field(default_factory=list)

    def after(self, game, move):
        return Position(self.setup, game.rules.resolve(self.state, move), (*self.moves, move), self)

    def back(self, moves):
        return self.before.back(moves - 1) if moves and self.before else self

    def path(self):
        """From here back to the deal."""
        here = self
        while here:
            yield here
            here = here.before

    def question(self, codec, op, more):
        step, record = len(self.moves), Record(self.setup, self.moves, game=codec.game)
        return probe_at(codec, record, {step: self.state}, (step, op, more))


@dataclass(eq=False, slots=True)
class Find:
    position: Position
    op: str
    more: object
    cells: int


class Tally:
    """`levels[n]` is the set of the cells that have more than n questions."""

    def __init__(self, levels):
        self.levels = [0] * levels

    def add(self, cells):
        for n, level in enumerate(self.levels):
            self.levels[n], cells = level | cells, level & cells


class Pool:
    def __init__(self, codec):
        self.codec = codec
        self.columns = {name: n for n, name in enumerate(contexts_of(codec.game))}
        self.rows = {}
        self.stored, self.seen = Tally(KEPT), Tally(KEPT)
        self.finds = []
        self.asked = 0
        self.times = Counter()
        self.places = defaultdict(lambda: deque(maxlen=40))
        """For each outcome and each context, how often it has come up, and lately where."""

    def cells(self, observed):
        columns = sum(1 << self.columns[each.name] for each in observed.contexts)
        if any(each.name == "built-in-edition" for each in observed.contexts):
            columns |= columns << len(self.columns)
        # Sorted, so that a run does not depend on how Python hashes strings.
        rows = (self.rows.setdefault(each, len(self.rows)) for each in sorted(observed.deciding))
        return sum(columns << 2 * len(self.columns) * row for row in rows)

    def note_stored(self, case):
        for questions in by_vector(self.codec, case):
            cells = reduce(or_, (self.cells(observe(each)) for each in questions), 0)
            self.stored.add(cells)
            self.seen.add(cells)

    def offer(self, position, op, more=None):
        """Keep a question if a cell still wants it. Returns whether it was kept."""
        if any((each.op, each.more) == (op, more) for each in position.found):
            return False
        observed = observe(position.question(self.codec, op, more))
        cells, names = self.cells(observed), [each.name for each in observed.contexts]
        self.asked += 1
        self.times.update(observed.deciding)
        self.times.update(names)
        if "last-move" in names:
            self.offer(position, "outcome", more)
        if not cells & ~self.seen.levels[-1]:
            return False
        self.seen.add(cells)
        position.found.append(Find(position, op, more, cells))
        self.finds.append(position.found[-1])
        for each in (*sorted(observed.deciding), *names):
            self.places[each].append(position)
        return True
