"""Generator expressions, and the built-in functions that consume them or any tuple.

A generator is only ever the argument of such a function, so it cannot be used twice or tested
for truth.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import EnumType
from functools import partial

from attrs import frozen

from rulespec.symbolic import integers as n
from rulespec.symbolic.comparisons import as_number, is_number, precedes, truth
from rulespec.symbolic.folds import exists, total
from rulespec.symbolic.operators import immutable, refuse_or_raise
from rulespec.symbolic.paths import Path
from rulespec.symbolic.sequences import LONG, Mapped, Slots, Sorted, Zipped, entries, filtered
from rulespec.symbolic.terms import Bool, Int, any_of, both, either, negate
from rulespec.symbolic.values import (
    NOTHING,
    Seq,
    Unsupported,
    Value,
    branch,
    capacity_of,
    is_tuple,
    options_of,
)

MOST_ITEMS = 10_000


class Range:
    """A range: it can be iterated and measured like these items, but it is not a tuple."""

    def __init__(self, items: Value) -> None:
        self.items = items


@frozen(eq=False)
class Step:
    """What a generator does with one item: it may raise, skip it, or yield something."""

    raises: Bool
    keeps: Bool
    yields: Value | Generator


@frozen(eq=False)
class Generator:
    source: Value
    step: Callable[[Value], Step]
    is_simple: bool = False
    """One `for` and no `if`."""


def iterable(path: Path, value: Value) -> Value:
    def one(items: Value) -> Value:
        if isinstance(items, Range):
            return items.items
        if type(items) is range and not items[MOST_ITEMS:]:
            return tuple(items)
        return items if is_tuple(items) else refuse_or_raise(path, items)

    items = path.each(one, value)
    return () if items is NOTHING else items


def members(path: Path, value: Value) -> Value:
    """What a loop or `len` sees. Unlike `in`, they take an enumeration as they take a tuple."""
    if type(value) is EnumType:
        return immutable(tuple(value), value.__name__)
    return iterable(path, value)


def over(items: Value) -> Generator:
    return Generator(items, lambda item: Step(False, True, item), is_simple=True)


def _raises(generator: Generator) -> Bool:
    """Whether running the generator to its end raises."""

    def one(item: Value) -> Bool:
        step = generator.step(item)
        inner = isinstance(step.yields, Generator) and _raises(step.yields)
        return either(step.raises, both(step.keeps, inner))

    return exists(generator.source, one)


def _any(generator: Generator, test: Callable[[Value], Bool]) -> Bool:
    def one(item: Value) -> Bool:
        step = generator.step(item)
        inner = step.yields
        return both(step.keeps, _any(inner, test) if isinstance(inner, Generator) else test(inner))

    return exists(generator.source, one)


def _raises_first(generator: Generator, stops: Callable[[Value], Bool]) -> Bool:
    """Whether the generator raises before it yields a value that stops its consumer."""
    at_all = _raises(generator)
    # On a long tuple, an error past the stop counts too: order is costly, and this errs safely.
    if at_all is False or capacity_of(generator.source) > LONG:
        return at_all
    raised: list[Bool] = []
    running: Bool = True
    for guard, item in entries(generator.source):
        step = generator.step(item)
        inner = step.yields
        nested = isinstance(inner, Generator)
        within = both(step.keeps, nested and _raises_first(inner, stops))
        raised.append(both(both(running, guard), either(step.raises, within)))
        stopped = both(step.keeps, _any(inner, stops) if nested else stops(inner))
        running = both(running, negate(both(guard, stopped)))
    return any_of(raised)


def some(path: Path, generator: Generator, test: Callable[[Value], Bool] = truth) -> Bool:
    path.raises(_raises_first(generator, test))
    return _any(generator, test)


def every(path: Path, generator: Generator) -> Bool:
    return negate(some(path, generator, lambda value: negate(truth(value))))


def add_up(path: Path, generator: Generator) -> Int:
    def worth(each: Generator) -> Int:
        def one(item: Value) -> Int:
            step = each.step(item)
            inner = step.yields
            value = worth(inner) if isinstance(inner, Generator) else as_number(Path(), inner)
            return n.choose([(step.keeps, value), (negate(step.keeps), 0)])

        return total(each.source, one, partial(raises, each))

    def raises(each: Generator, item: Value) -> Bool:
        step = each.step(item)
        inner = step.yields
        if isinstance(inner, Generator):
            within = exists(inner.source, partial(raises, inner))
        else:
            within = any_of(guard for guard, value in options_of(inner) if not is_number(value))
        return either(step.raises, both(step.keeps, within))

    path.raises(exists(generator.source, partial(raises, generator)))
    return worth(generator)


def collect(path: Path, generator: Generator) -> Value:
    path.raises(_raises(generator))
    if generator.is_simple and isinstance(generator.source, Seq):
        step = generator.step
        return Mapped(generator.source, lambda x: step(x).yields, lambda x: step(x).raises)
    return filtered(_yielded(generator))


def _yielded(generator: Generator) -> list[tuple[Bool, Value]]:
    found = []
    for guard, item in entries(generator.source):
        step = generator.step(item)
        inner = step.yields
        for within, value in _yielded(inner) if isinstance(inner, Generator) else [(True, inner)]:
            found.append((both(both(guard, step.keeps), within), value))
    return found


def extreme(path: Path, items: Value, greatest: bool) -> Value:
    """`max` or `min`: the first of the best."""
    best: Value = NOTHING
    seen: Bool = False
    for guard, item in entries(items):
        pair = (best, item) if greatest else (item, best)
        beats = truth(path.under(both(guard, seen), precedes, path, *pair))
        best = branch(both(guard, either(negate(seen), beats)), item, best)
        seen = either(seen, guard)
    path.raises(negate(seen))
    return best


def in_order(path: Path, generator: Generator, items: Value) -> Value:
    """The items, sorted by the keys that the generator yields for them."""
    path.raises(_raises(generator))
    forms = set()

    def note_form(key: Value) -> Bool:
        for _, each in options_of(key):
            parts = each if type(each) is tuple else (each,)
            if not all(is_number(one) for part in parts for _, one in options_of(part)):
                raise Unsupported("sorting by anything but numbers or tuples of numbers")
            forms.add(type(each) is tuple)
        return False

    _any(generator, note_form)
    if len(forms) > 1:
        raise Unsupported("sorting numbers together with tuples")
    return Sorted(
        items, lambda a, b: precedes(Path(), generator.step(a).yields, generator.step(b).yields)
    )


def numbered(length: Int, capacity: int, read: Callable[[int], Value]) -> Value:
    if isinstance(length, int):
        return tuple(read(index) for index in range(length))
    return Slots(length, capacity, read)


def zipped(*sources: Value) -> Value:
    return (
        Zipped(sources) if any(isinstance(each, Seq) for each in sources) else tuple(zip(*sources))
    )
