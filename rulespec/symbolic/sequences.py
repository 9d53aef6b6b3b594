"""Tuples of unknown length, kept as the expression that built them."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cached_property
from itertools import accumulate
from operator import is_

from rulespec.symbolic import integers as n
from rulespec.symbolic.rows import same_place
from rulespec.symbolic.terms import Bool, Int, all_of, both, negate, table
from rulespec.symbolic.values import (
    Either,
    Options,
    Places,
    Seq,
    Value,
    branch,
    capacity_of,
    change_in,
    changed_at,
    has_item,
    identity,
    item_at,
    length_of,
    one_of_tuples,
    select,
)

LONG = 8
"""Counts over an input that can be longer than this are summaries."""

LOOSE = table()
"""By its id, a tuple of unknowns and what stands for its item at an unknown index."""
PICKERS = table()
"""By its identity, how a row of unknowns gives its item at one of several places."""


class Slots(Seq):
    """A length, and a way to get each item."""

    def __init__(self, length: Int, capacity: int, read: Callable[[int], Value]) -> None:
        super().__init__(capacity)
        self._given_length, self._read = length, read

    def _length(self) -> Int:
        return self._given_length

    def _at(self, index: int) -> Value:
        return self._read(index)


class Input(Slots):
    """An unknown tuple. `specimen(n)` is an unknown of its items' shape that is in no tuple."""

    _probing = 0

    def __init__(
        self,
        length: Int,
        capacity: int,
        read: Callable[[int], Value],
        specimen: Callable[[int], Value],
    ) -> None:
        super().__init__(length, capacity, read)
        self._specimen = specimen

    def probe(self, work: Callable[[Value], Value]) -> Value:
        """What the work makes of any item at all, without reading one."""
        # Work inside the work must not meet the same specimen: it could compare the two.
        Input._probing += 1
        try:
            return work(self._specimen(Input._probing))
        finally:
            Input._probing -= 1


class Filtered(Seq):
    """The entries whose guard is true."""

    def __init__(self, entries: Options) -> None:
        super().__init__(len(entries))
        self.entries = entries

    @cached_property
    def _before(self) -> list[Int]:
        return list(accumulate([0, *(n.from_truth(g) for g, _ in self.entries)], _small_sum))

    def _length(self) -> Int:
        return self._before[-1]

    def _at(self, index: int) -> Value:
        return select(
            (both(guard, n.same_number(before, index)), item)
            for (guard, item), before in zip(self.entries, self._before)
        )


class Joined(Seq):
    def __init__(self, first: Value, second: Value) -> None:
        super().__init__(capacity_of(first) + capacity_of(second))
        self.parts = first, second

    def _length(self) -> Int:
        return n.add(*map(length_of, self.parts))

    def _at(self, index: int) -> Value:
        first, second = self.parts
        return select(
            (guard, item_at(first, index) if index < size else item_at(second, index - size))
            for guard, size in n.clamped_cases(length_of(first), 0, index + 1)
        )


class Taken(Seq):
    def __init__(self, source: Seq, count: int) -> None:
        super().__init__(count)
        self.source = source

    def _length(self) -> Int:
        whole = self.source.length
        if n.cases_of(whole):
            return n.choose(n.clamped_cases(whole, 0, self.capacity))
        return n.add(*(n.from_truth(n.less(index, whole)) for index in range(self.capacity)))

    def has(self, index: int) -> Bool:
        return index < self.capacity and self.source.has(index)

    def _at(self, index: int) -> Value:
        return self.source.at(index)


class Dropped(Seq):
    def __init__(self, source: Seq, count: int) -> None:
        super().__init__(source.capacity - count)
        self.source, self.count, self.head = source, count, take(source, count)

    def _length(self) -> Int:
        if cases := n.cases_of(self.source.length):
            return n.choose([(guard, max(size - self.count, 0)) for guard, size in cases])
        return n.subtract(self.source.length, length_of(self.head))

    def has(self, index: int) -> Bool:
        return self.source.has(index + self.count)

    def _at(self, index: int) -> Value:
        return self.source.at(index + self.count)


class Trimmed(Seq):
    """All but the last `count` items."""

    def __init__(self, source: Seq, count: int) -> None:
        super().__init__(source.capacity - count)
        self.source, self.count = source, count

    def _length(self) -> Int:
        return n.subtract(self.source.length, length_of(take(self.source, self.count)))

    def has(self, index: int) -> Bool:
        return self.source.has(index + self.count)

    def _at(self, index: int) -> Value:
        return self.source.at(index)


class Zipped(Seq):
    def __init__(self, sources: tuple[Value, ...]) -> None:
        super().__init__(min(map(capacity_of, sources)))
        self.sources = sources

    def _length(self) -> Int:
        return n.add(*(n.from_truth(self.has(index)) for index in range(self.capacity)))

    def has(self, index: int) -> Bool:
        return all_of(has_item(each, index) for each in self.sources)

    def _at(self, index: int) -> Value:
        return tuple(item_at(each, index) for each in self.sources)


class Mapped(Seq):
    def __init__(
        self, source: Seq, change: Callable[[Value], Value], raises: Callable[[Value], Bool]
    ) -> None:
        super().__init__(source.capacity)
        self.source, self.change, self.raises = source, change, raises

    def _length(self) -> Int:
        return self.source.length

    def _at(self, index: int) -> Value:
        return self.change(self.source.at(index))


class Sorted(Seq):
    """`precedes(a, b)` says whether a's key is less than b's. Equal keys keep their order."""

    def __init__(self, source: Value, precedes: Callable[[Value, Value], Bool]) -> None:
        super().__init__(capacity_of(source))
        self.source, self.precedes = source, precedes
        self._ranks: list[Int] = []

    def _length(self) -> Int:
        return length_of(self.source)

    def _at(self, index: int) -> Value:
        items = entries(self.source)
        for mine, (_, item) in list(enumerate(items))[len(self._ranks) :]:
            rank: Int = 0
            for theirs, (guard, other) in enumerate(items):
                if theirs < mine:
                    ahead = negate(self.precedes(item, other))
                else:
                    ahead = theirs > mine and self.precedes(other, item)
                rank = _small_sum(rank, n.from_truth(both(guard, ahead)))
            self._ranks.append(rank)
        return select(
            (both(guard, n.same_number(rank, index)), item)
            for (guard, item), rank in zip(items, self._ranks)
        )


def _small_sum(first: Int, second: Int) -> Int:
    """A sum that keeps its cases while it has any, so that positions stay Boolean."""
    total = n.add(first, second)
    cases = n.cases_of(total)
    return n.choose(cases) if cases else total


def entries(items: Value) -> Options:
    """In order, each item that there may be, with the condition that it is there."""
    if isinstance(items, Filtered):
        return items.entries
    return slots(items)


def slots(items: Value) -> Options:
    """An entry for each index, as far as the tuple can reach."""
    guards = ((has_item(items, index), index) for index in range(capacity_of(items)))
    return [(guard, item_at(items, index)) for guard, index in guards if guard is not False]


def filtered(options: Options) -> Value:
    kept = [(guard, item) for guard, item in options if guard is not False]
    if all(guard is True for guard, _ in kept):
        return tuple(item for _, item in kept)
    return Filtered(kept)


def join(first: Value, second: Value) -> Value:
    if type(first) is tuple and type(second) is tuple:
        return first + second
    if not capacity_of(first) or not capacity_of(second):
        return first if capacity_of(first) else second
    if isinstance(first, Either) and type(second) is tuple:
        return one_of_tuples([(guard, join(each, second)) for guard, each in first.options])
    # A card laid on any of 56 stacks is better seen as one new stack than as 56.
    if type(first) is tuple and isinstance(second, Either) and not _is_one_of_many(second):
        return select((guard, join(first, each)) for guard, each in second.options)
    if isinstance(first, Either) and isinstance(second, Either):
        guards = [[guard for guard, _ in side.options] for side in (first, second)]
        if guards[0] == guards[1]:
            pairs = zip(first.options, second.options)
            joined = [(guard, join(left, right)) for (guard, left), (_, right) in pairs]
            return _as_a_change(second.cut_from, first, joined) or select(joined)
    return _once(("join", identity(first), identity(second)), lambda: Joined(first, second))


def _is_one_of_many(items: Either) -> bool:
    return len(items.options) > 4 * LONG


def _as_a_change(row: Value, heads: Either, joined: Options) -> tuple[Value, ...] | None:
    """If each option is the row with one same item in place of the last item of its head."""
    if row is None or any(type(head) is not tuple or not head for _, head in heads.options):
        return None
    places, new = tuple((g, len(head) - 1) for g, head in heads.options), heads.options[0][1][-1]
    for (_, index), (_, each) in zip(places, joined):
        wanted = (*row[:index], new, *row[index + 1 :])
        if type(each) is not tuple or not len(each) == len(wanted) == len(row):
            return None
        if not all(map(is_, each, wanted)):
            return None
    if len({index for _, index in places}) < len(places):
        return None
    return changed_at(row, True, places, item_among(row, places), new)


def item_among(items: Value, places: Places) -> Value:
    """The item at the place whose guard is true."""
    if len(places) > LONG and (change := change_in(items)):
        is_new = both(change.happens, same_place(change.places, places))
        return branch(is_new, change.new, item_among(change.earlier, places))
    if len(places) > LONG and (pick := PICKERS.get(identity(items))):
        return pick(places)
    return select((guard, item_at(items, index)) for guard, index in places)


def take(items: Value, count: int) -> Value:
    if type(items) is tuple:
        return items[:count]
    if count == 0 or count >= items.capacity:
        return items if count else ()

    def build() -> Value:
        if isinstance(items, Either) and items.capacity > LONG:
            return select((guard, take(each, count)) for guard, each in items.options)
        if n.at_most(count, items.length) is True:
            return tuple(items.at(index) for index in range(count))
        return Taken(items, count)

    return _once(("take", identity(items), count), build)


def drop(items: Value, count: int) -> Value:
    if type(items) is tuple:
        return items[count:]
    if count == 0 or count >= items.capacity:
        return () if count else items

    def build() -> Value:
        if isinstance(items, Either) and items.capacity > LONG:
            return select((guard, drop(each, count)) for guard, each in items.options)
        return Dropped(items, count)

    return _once(("drop", identity(items), count), build)


def trim(items: Value, count: int) -> Value:
    if type(items) is tuple:
        return items[:-count]
    if isinstance(items, Either):
        return select((guard, trim(each, count)) for guard, each in items.options)
    if count >= items.capacity:
        return ()
    return _once(("trim", identity(items), count), lambda: Trimmed(items, count))


_built = table()


def _once(key: Hashable, build: Callable[[], Value]) -> Value:
    if key not in _built:
        _built[key] = build()
    return _built[key]
