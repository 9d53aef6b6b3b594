"""Comparing a count with the same count after a move.

Without help, z3 tries each subset of the items that do not change.
"""

from collections.abc import Iterator
from itertools import combinations

from rulespec.symbolic import integers as n
from rulespec.symbolic.smtlib import subterms
from rulespec.symbolic.terms import Bool, Int, Term, all_of

_FEWEST_SUMMANDS, _MOST_SUMS = 6, 6


def by_changes(claim: Bool) -> Bool:
    """Each difference of two counts, as the items that only the one or the other counts.

    That is true of any values.
    """
    compared = (each.args[0] for each in subterms(claim, True) if each.op == "at-most-zero")
    sums = [each for each in compared if len(_small_summands(each)) >= _FEWEST_SUMMANDS]
    # An invariant compares a count with one bound before the move and after it.
    pairs = combinations(sums, 2) if len(sums) <= _MOST_SUMS else ()
    gaps = [n.combine([(1, one), (sign, other)]) for one, other in pairs for sign in (1, -1)]
    known: list[Bool] = []
    for changes in (found for each in (*sums, *gaps) for found in _changes(each)):
        # Not by cases: an item at an index that is out of range has a value, but no case.
        ups = [n.from_truth(n.at_most_zero(n.subtract(1, change))) for change in changes]
        downs = [n.from_truth(n.at_most_zero(n.add(1, change))) for change in changes]
        known.append(n.is_zero(n.subtract(n.add(*changes, *downs), n.add(*ups))))
    return all_of(known)


def _small_summands(term: Int) -> list[tuple[int, Term]]:
    summands = term.args[1:] if isinstance(term, Term) and term.op == "sum" else ()
    return [(factor, each) for factor, each in summands if each.low >= -1 and each.high <= 1]


def _changes(term: Int) -> Iterator[list[Int]]:
    """For each factor, those that may be -1, 0 or 1, and each that is added less one taken away."""
    small = _small_summands(term)
    for size in sorted({abs(factor) for factor, _ in small}):
        changes: list[Int] = [x for f, x in small if abs(f) == size and x.low < 0]
        added, taken = ([x for f, x in small if f == way and x.low == 0] for way in (size, -size))
        if len(added) == len(taken):
            changes += map(n.subtract, added, taken)  # Each count met its items in the same order.
        if len(changes) >= _FEWEST_SUMMANDS:
            yield changes
