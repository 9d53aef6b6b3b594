"""Long tuples of unknowns with a fixed length, such as a board.

The item at an unknown index is built as any item is, with a choice between the items' variables
in place of each variable. So the rules run on one item and not on 56, and nothing is forgotten.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations, starmap, zip_longest
from typing import NamedTuple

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
"""The names of rows, as keys. Rows in two problems may share a name and differ in length."""
PICKED = table()
"""For a term that is a variable of a picked item, the item and the variable's path in it."""
INDEX_BITS = table()
"""For the places of an index, its binary digits. An enumeration's member supplies its own."""


class Variables:
    """What an unknown is made of."""

    def bit(self, name: str) -> Bool:
        return bool_variable(name)

    def number(self, name: str, low: int | None, high: int | None) -> Int:
        return int_variable(name, low, high)


class Picked(Variables):
    """The variables of a row's item at an unknown index. Out of range, it is some other item."""

    def __init__(self, row: str, length: int, name: str, places: Places, within: Variables) -> None:
        self.row, self.length, self.name = row, length, name
        self.places, self._within = places, within
        later = [_are_same(_bits(places), _bits(((True, k),))) for k in range(1, length)]
        self._guards = [negate(any_of(later)), *later]

    def bit(self, name: str) -> Bool:
        term = any_of(both(guard, self._within.bit(each)) for guard, each in self._names(name))
        self._note(term, name)
        return term

    def number(self, name: str, low: int | None, high: int | None) -> Int:
        term = n.choose([(g, self._within.number(x, low, high)) for g, x in self._names(name)])
        self._note(term, name)
        return term

    def _names(self, name: str) -> list[tuple[Bool, str]]:
        path = name.removeprefix(self.name)
        return [(guard, f"{self.row}[{k}]{path}") for k, guard in enumerate(self._guards)]

    def _note(self, term: Int, name: str) -> None:
        if isinstance(term, Term):
            key = term.args[0] if term.op == "not" else term
            PICKED.setdefault(key, _Part(self, name.removeprefix(self.name), term))


class _Part(NamedTuple):
    item: Picked
    path: str
    term: Term


def _bits(places: Places) -> list[Bool]:
    if places not in INDEX_BITS:
        width = max(index for _, index in places).bit_length()
        INDEX_BITS[places] = [any_of(g for g, k in places if k >> bit & 1) for bit in range(width)]
    bits: list[Bool] = INDEX_BITS[places]
    return bits


def _are_same(first: list[Bool], second: list[Bool]) -> Bool:
    return all_of(starmap(same_truth, zip_longest(first, second, fillvalue=False)))


def same_place(first: Places, second: Places) -> Bool:
    """Where either is at no place, it may be true or false."""
    may_meet = not {index for _, index in first}.isdisjoint(index for _, index in second)
    return may_meet and _are_same(_bits(first), _bits(second))


def same_items(terms: Iterable[Term]) -> Bool:
    """That equal indices pick equal items. It is true of any values, but slow for z3 to find."""
    alike = defaultdict(list)
    for item, path, term in (PICKED[each] for each in terms if each in PICKED):
        alike[item.row, item.length, path].append((item.places, term))
    return all_of(
        implies(same_place(here, there), _same(mine, theirs))
        for group in alike.values()
        for (here, mine), (there, theirs) in combinations(group, 2)
    )


def _same(first: Term, second: Term) -> Bool:
    return same_truth(first, second) if first.is_bool else n.is_zero(n.subtract(first, second))


def picks_forgotten() -> dict[Term, Int]:
    """An unknown for each bit of a picked item, so that z3 does not try the items in turn."""
    return {x: bool_variable(f"the picked bit {x.number}") for x in PICKED if x.op == "and"}
