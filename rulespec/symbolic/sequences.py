"""Tuples of unknown length, kept as the expression that built them.

Counting follows that expression: a count of `a + b` is the sum of two counts. The solver then
sees that moving cards conserves them without looking at a single card.
"""

from collections.abc import Callable, Hashable

from rulespec.symbolic import integers as n
from rulespec.symbolic.terms import Bool, Int, any_of, both, negate, table
from rulespec.symbolic.values import (
    NOTHING,
    Either,
    Options,
    Seq,
    Value,
    capacity_of,
    identity,
    item_at,
    length_of,
    select,
)

LONG = 8
"""Counts over an input that can be longer than this are summaries."""


class Slots(Seq):
    """A length, and a way to get each item."""

    def __init__(self, length: Int, capacity: int, read: Callable[[int], Value]) -> None:
        super().__init__(length, capacity)
        self._read = read

    def _at(self, index: int) -> Value:
        return self._read(index)


class Filtered(Seq):
    """The entries whose guard is true."""

    def __init__(self, entries: Options) -> None:
        self.entries = entries
        self._before: list[Int] = [0]
        for guard, _ in entries:
            self._before.append(_small_sum(self._before[-1], n.from_truth(guard)))
        super().__init__(self._before[-1], len(entries))

    def _at(self, index: int) -> Value:
        return select(
            (both(guard, n.same_number(before, index)), item)
            for (guard, item), before in zip(self.entries, self._before)
        )


class Joined(Seq):
    def __init__(self, first: Value, second: Value) -> None:
        length = n.add(length_of(first), length_of(second))
        super().__init__(length, capacity_of(first) + capacity_of(second))
        self.parts = first, second

    def _at(self, index: int) -> Value:
        first, second = self.parts
        return select(
            (guard, item_at(first, index) if index < size else item_at(second, index - size))
            for guard, size in n.clamped_cases(length_of(first), 0, index + 1)
        )


class Dropped(Seq):
    def __init__(self, source: Seq, count: int) -> None:
        self.source, self.count, self.head = source, count, take(source, count)
        length = n.subtract(source.length, length_of(self.head))
        super().__init__(length, source.capacity - count)

    def _at(self, index: int) -> Value:
        return self.source.at(index + self.count)


class Mapped(Seq):
    def __init__(self, source: Seq, change: Callable[[Value], Value]) -> None:
        super().__init__(source.length, source.capacity)
        self.source, self.change = source, change

    def _at(self, index: int) -> Value:
        return self.change(self.source.at(index))


class Sorted(Seq):
    """`precedes(a, b)` says whether a's key is less than b's. Equal keys keep their order."""

    def __init__(self, source: Value, precedes: Callable[[Value, Value], Bool]) -> None:
        super().__init__(length_of(source), capacity_of(source))
        self.source, self.precedes = source, precedes
        self._ranks: list[Int] = []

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
    if isinstance(items, Dropped):
        return entries_from(items.source, items.count)
    return entries_from(items, 0)


def entries_from(items: Value, start: int) -> Options:
    guards = ((n.less(k, length_of(items)), k) for k in range(start, capacity_of(items)))
    found = ((guard, item_at(items, k)) for guard, k in guards if guard is not False)
    return [(guard, item) for guard, item in found if item is not NOTHING]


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
        return select((guard, join(each, second)) for guard, each in first.options)
    if isinstance(first, Either) and isinstance(second, Either):
        guards = [[guard for guard, _ in side.options] for side in (first, second)]
        if guards[0] == guards[1]:
            pairs = zip(first.options, second.options)
            return select((guard, join(left, right)) for (guard, left), (_, right) in pairs)
    return _once(("join", identity(first), identity(second)), lambda: Joined(first, second))


def take(items: Value, count: int) -> Value:
    if type(items) is tuple:
        return items[:count]
    if count == 0 or count >= items.capacity:
        return items if count else ()

    def build() -> Value:
        if isinstance(items, Either):
            return select((guard, take(each, count)) for guard, each in items.options)
        length = n.choose(n.clamped_cases(items.length, 0, count))
        if isinstance(length, int):
            return tuple(items.at(index) for index in range(length))
        return Slots(length, count, items.at)

    return _once(("take", identity(items), count), build)


def drop(items: Value, count: int) -> Value:
    if type(items) is tuple:
        return items[count:]
    if count == 0 or count >= items.capacity:
        return () if count else items

    def build() -> Value:
        if isinstance(items, Either):
            return select((guard, drop(each, count)) for guard, each in items.options)
        return Dropped(items, count)

    return _once(("drop", identity(items), count), build)


_built = table()


def _once(key: Hashable, build: Callable[[], Value]) -> Value:
    if key not in _built:
        _built[key] = build()
    return _built[key]


def remembering(function: Callable[[Value], Value]) -> Callable[[Value], Value]:
    known: dict[Hashable, Value] = {}

    def remembered(value: Value) -> Value:
        key = identity(value)
        if key not in known:
            known[key] = function(value)
        return known[key]

    return remembered


def total(items: Value, worth: Callable[[Value], Int]) -> Int:
    """The sum of `worth(item)` over the items."""
    worth = remembering(worth)

    @remembering
    def over(part: Value) -> Int:
        match part:
            case Either():
                return n.choose([(guard, over(each)) for guard, each in part.options])
            case Joined():
                return n.add(*map(over, part.parts))
            case Dropped():
                return n.subtract(over(part.source), over(part.head))
            case Sorted():
                return n.add(over(part.source))
            case Mapped():
                return total(part.source, lambda item: worth(part.change(item)))
        summands = [n.choose([(g, worth(item)), (negate(g), 0)]) for g, item in entries(part)]
        is_long_input = isinstance(part, Seq) and part.origin and part.capacity > LONG
        return n.summary(n.add(*summands)) if is_long_input else n.add(*summands)

    return n.add(over(items))


def exists(
    items: Value, test: Callable[[Value], Bool], skip: Callable[[Value], bool] = lambda part: False
) -> Bool:
    """Whether `test` is true of some item. `skip` names parts known to hold no such item."""
    test = remembering(test)

    @remembering
    def over(part: Value) -> Bool:
        if skip(part):
            return False
        match part:
            case Either():
                return any_of(both(guard, over(each)) for guard, each in part.options)
            case Joined():
                return any_of(map(over, part.parts))
            case Dropped() if over(part.source) is False:
                return False
            case Sorted():
                return any_of([over(part.source)])
            case Mapped():
                return exists(part.source, lambda item: test(part.change(item)))
        return any_of(both(guard, test(item)) for guard, item in entries(part))

    return any_of([over(items)])
