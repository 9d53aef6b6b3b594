"""Sums and searches over a tuple, following the expression that built it.

A count of `a + b` is the sum of two counts. The solver then sees that moving cards conserves them
without looking at a single card.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable

from rulespec.symbolic import integers as n
from rulespec.symbolic.sequences import LONG, Dropped, Input, Joined, Mapped, Sorted, Taken, entries
from rulespec.symbolic.terms import Bool, Int, any_of, both, either, negate
from rulespec.symbolic.values import (
    Choice,
    Either,
    Value,
    change_in,
    identity,
)


def remembering(function: Callable[[Value], Value]) -> Callable[[Value], Value]:
    known: dict[Hashable, Value] = {}

    def remembered(value: Value) -> Value:
        key = identity(value)
        if key not in known:
            known[key] = function(value)
        return known[key]

    return remembered


def total(
    items: Value, worth: Callable[[Value], Int], raises: Callable[[Value], Bool] | None = None
) -> Int:
    """The sum of `worth(item)` over the items.

    Where `raises(item)`, its worth is nonsense. The shortcuts here add the worth of items that are
    not in the tuple and take it away again, so they are taken only for items that cannot raise.
    """

    def is_safe(item: Value) -> bool:
        return raises is None or raises(item) is False

    @remembering
    def worth_of(item: Value) -> Int:
        if isinstance(item, Either):
            # As a change from the input it began as, which then cancels in a difference.
            inputs = [each for _, each in item.options if isinstance(each, Input)]
            base = worth_of(inputs[0]) if len(inputs) == 1 and is_safe(inputs[0]) else 0
            changes = [(guard, n.subtract(worth_of(each), base)) for guard, each in item.options]
            return n.add(base, n.choose(changes))
        if isinstance(item, Choice):
            # One summand for each value, so that counts of kinds add up to the count of all.
            worths: list[tuple[Value, Int]] = [
                (worth_of(each), n.from_truth(guard)) for guard, each in item.options
            ]
            if all(isinstance(each, int) for each, _ in worths):
                return n.combine(worths)
        return worth(item)

    @remembering
    def over(part: Value) -> Int:
        match part:
            case Either():
                return n.choose([(guard, over(each)) for guard, each in part.options])
            case Joined():
                return n.add(*map(over, part.parts))
            case tuple() if (change := change_in(part)) and all(
                map(is_safe, (*change.earlier, change.old, change.new))
            ):
                happens = change.happens
                gain = n.subtract(worth_of(change.new), worth_of(change.old))
                return n.add(
                    over(change.earlier), n.choose([(happens, gain), (negate(happens), 0)])
                )
            case Dropped() if raises is None or exists(part.head, raises) is False:
                return n.subtract(over(part.source), over(part.head))
            case Sorted():
                return n.add(over(part.source))
            case Mapped():
                return total(
                    part.source,
                    lambda item: worth_of(part.change(item)),
                    lambda item: either(
                        part.raises(item), raises is not None and raises(part.change(item))
                    ),
                )
            case Input() if part.capacity > LONG and part.probe(is_safe):
                # The specimen is part of the name: in a nested sum, `each` may speak of another.
                specimen, each = part.probe(lambda item: (identity(item), worth_of(item)))
                low, high = (end * part.capacity for end in n.bounds(each))
                return n.summary(
                    (part, specimen, each), (min(low, 0), max(high, 0)), lambda: one_by_one(part)
                )
        return one_by_one(part)

    def one_by_one(part: Value) -> Int:
        return n.add(
            *(n.choose([(g, worth_of(item)), (negate(g), 0)]) for g, item in entries(part))
        )

    return n.add(over(items))


def exists(items: Value, test: Callable[[Value], Bool], by_branch: bool = False) -> Bool:
    """Whether `test` is true of some item. `by_branch` spares merging short tuples' items."""

    @remembering
    def passes(item: Value) -> Bool:
        if isinstance(item, Either):
            return any_of(both(guard, passes(each)) for guard, each in item.options)
        return test(item)

    @remembering
    def over(part: Value) -> Bool:
        match part:
            case Input() if (by_branch or part.capacity > LONG) and part.probe(passes) is False:
                return False
            case Either() if by_branch or part.capacity > LONG:
                return any_of(both(guard, over(each)) for guard, each in part.options)
            case Joined():
                return any_of(map(over, part.parts))
            case Dropped() | Taken() if (by_branch or part.source.capacity > LONG) and over(
                part.source
            ) is False:
                return False
            case Sorted():
                return any_of([over(part.source)])
            case Mapped():
                return exists(part.source, lambda item: passes(part.change(item)), by_branch)
        return any_of(both(guard, passes(item)) for guard, item in entries(part))

    return any_of([over(items)])
