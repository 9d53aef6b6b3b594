"""Long tuples of unknowns with a fixed length, such as a board.

The item at an unknown index is built as any item is, with a choice between the items' variables
in place of each variable. So the rules run on one item and not on 56, and nothing is forgotten.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from rulespec.symbolic import integers as n
from rulespec.symbolic.terms import (
    Bool,
    Int,
    Term,
    all_of,
    any_of,
    bool_variable,
    both,
    implies,
    int_variable,
    negate,
    same_truth,
    table,
)
from rulespec.symbolic.values import Places

ROWS = table()
"""By its name, the length of each."""
PICKED = table()
"""For each term that stands for a variable of an item: the row, the path in the item, the index."""


class Variables:
    """What an unknown is made of."""

    def bit(self, name: str) -> Bool:
        return bool_variable(name)

    def number(self, name: str, low: int | None, high: int | None) -> Int:
        return int_variable(name, low, high)


class Picked(Variables):
    """Those of the item of a row at one of these places."""

    def __init__(self, row: str, item: str, places: Places, within: Variables) -> None:
        self._row, self._item, self._places, self._within = row, item, places, within

    def bit(self, name: str) -> Bool:
        path = name.removeprefix(self._item)
        guards = _by_index(self._places).items()
        term = any_of(both(g, self._within.bit(f"{self._row}[{k}]{path}")) for k, g in guards)
        self._note(term, path)
        return term

    def number(self, name: str, low: int | None, high: int | None) -> Int:
        path = name.removeprefix(self._item)
        guards = _by_index(self._places)
        options = [*guards.items(), (0, negate(any_of(guards.values())))]
        term = n.choose(
            [(g, self._within.number(f"{self._row}[{k}]{path}", low, high)) for k, g in options]
        )
        self._note(term, path)
        return term

    def _note(self, term: Int, path: str) -> None:
        if isinstance(term, Term):
            key = term.args[0] if term.op == "not" else term
            PICKED.setdefault(key, ((self._row, path), self._places, term))


def _by_index(places: Places) -> dict[int, Bool]:
    guards = defaultdict(list)
    for guard, index in places:
        guards[index].append(guard)
    return {index: any_of(guards[index]) for index in sorted(guards)}


_same_places = table()


def same_place(first: Places, second: Places) -> Bool:
    """Where the first is at no place, it may be either true or false."""
    if (first, second) not in _same_places:
        mine, theirs = _by_index(first), _by_index(second)
        _same_places[first, second] = not mine.keys().isdisjoint(theirs) and all_of(
            same_truth(mine.get(k, False), theirs.get(k, False)) for k in mine | theirs
        )
    same: Bool = _same_places[first, second]
    return same


def same_items(terms: Iterable[Term]) -> Bool:
    """That equal indices pick equal items. It is true of any values, but slow for z3 to find."""
    alike = defaultdict(list)
    for part, places, term in (PICKED[each] for each in terms if each in PICKED):
        alike[part].append((places, term))
    return all_of(
        implies(same_place(here, there), _same(mine, theirs))
        for group in alike.values()
        for (here, mine), (there, theirs) in combinations(group, 2)
    )


def _same(first: Term, second: Term) -> Bool:
    return same_truth(first, second) if first.is_bool else n.is_zero(n.subtract(first, second))
