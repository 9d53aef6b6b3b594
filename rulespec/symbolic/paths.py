"""The condition under which code is running, and what can cut it short."""

from collections.abc import Callable, Iterable
from itertools import product

from attrs import frozen

from rulespec.symbolic.terms import Bool, all_of, both, either, implies
from rulespec.symbolic.values import NOTHING, Choice, Member, Value, options_of, select

_CHOICES = {Choice, Member}


@frozen(eq=False)
class Event:
    """A point that raises if `condition` is true or, for a premise, gives up if it is false."""

    condition: Bool
    is_premise: bool = False


class Path:
    """Collects events in order. After one that raises, values mean nothing and do no harm."""

    def __init__(self) -> None:
        self.live: Bool = True
        self.events: list[Event] = []

    def raises(self, condition: Bool = True) -> Value:
        if (here := both(self.live, condition)) is not False:
            if self.events and not self.events[-1].is_premise:
                here = either(self.events.pop().condition, here)
            self.events.append(Event(here))
        if condition is True:
            self.live = False
        return NOTHING

    def assumes(self, condition: Bool) -> None:
        self.events.append(Event(implies(self.live, condition), is_premise=True))
        if condition is False:
            self.live = False

    def replay(self, events: Iterable[Event]) -> None:
        for event in events:
            (self.assumes if event.is_premise else self.raises)(event.condition)

    def under(self, guard: Bool, work: Callable[..., Value], *arguments: Value) -> Value:
        """Do the work as if only where the guard is true."""
        outer = self.live
        self.live = both(outer, guard)
        result = NOTHING if self.live is False else work(*arguments)
        self.live = outer
        return result

    def each(self, work: Callable[..., Value], *values: Value) -> Value:
        """Do the work on every combination of the values' alternatives."""
        if _CHOICES.isdisjoint(map(type, values)):
            return work(*values)
        results = []
        for options in product(*map(options_of, values)):
            guard = all_of(guard for guard, _ in options)
            results.append((guard, self.under(guard, work, *(value for _, value in options))))
        return select(results)


def goes_wrong(events: Iterable[Event], at_the_end: Bool = False) -> Bool:
    """Something raises before a premise fails, or the end is reached and `at_the_end` is true."""
    wrong = at_the_end
    for event in reversed(list(events)):
        wrong = (both if event.is_premise else either)(event.condition, wrong)
    return wrong


def premises_hold(events: Iterable[Event]) -> Bool:
    return all_of(event.condition for event in events if event.is_premise)
