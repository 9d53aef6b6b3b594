"""Arguing by totals, where z3 would try the subsets of a board one by one.

"At most 15 houses" follows from "7 straw, 5 wood and 3 stone", because each space that counts for
the first counts for one of the others. So summands that always occur together become one bounded
unknown, their *total*, and totals are compared space by space.

That only forgets, so `unsat` carries over. Which summands to compare is guessed from random
values, but what is then said of them is true of any values.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import reduce
from itertools import chain, combinations
from operator import and_
from random import Random
from typing import Any

from rulespec.symbolic import integers as n
from rulespec.symbolic.smtlib import subterms
from rulespec.symbolic.terms import (
    Bool,
    Int,
    Term,
    all_of,
    any_of,
    both,
    implies,
    int_variable,
    negate,
    table,
)

_FEWEST_SUMMANDS = 6
_SAMPLES = 2**13
_ALL = 2**_SAMPLES - 1
_MOST_PAIRS = 3_000_000


Cover = dict[Term, list[Term]]
"""For each summand of one of the claim's totals, some of the facts', and none of those twice."""


def by_totals(claim: Bool, facts: Bool) -> tuple[Bool, dict[Term, Int]]:
    """What is known of the totals, and each long sum as a sum of totals."""
    sums = _long_sums(all_of([claim, facts]))
    places: defaultdict[Term, list[Any]] = defaultdict(list)
    for each in sums:
        for factor, part in each.args[1:]:
            if part.low == 0 and n.cases_of(part):
                places[part].append((factor, each))
    # What the claim also counts in a short sum, such as a hand, must not be lost in a total.
    for each in subterms(claim, True):
        if each.op == "sum" and len(each.args) <= _FEWEST_SUMMANDS:
            for factor, part in each.args[1:]:
                if part in places:
                    places[part].append((factor, each))
    theirs = {x: (*places[x],) for y in _long_sums(facts) for _, x in y.args[1:] if x in places}
    mine = [each for each in _together(places) if each[0] not in theirs]
    is_few = sum(map(len, mine)) * len(theirs) <= _MOST_PAIRS
    covers = [cover for each in mine if is_few for cover in _covers(each, theirs)]
    for number, cover in enumerate(covers):
        for part in chain(*cover.values()):
            places[part].append(number)
    total_of: dict[Term, Term] = {}
    known = []
    for number, parts in enumerate(_together(places)):
        total = int_variable(f"the total {number}", 0, sum(each.high for each in parts))
        total_of |= dict.fromkeys(parts, total)
        if isinstance(places[parts[0]][-1], int):
            # One that counts what never lies there, as lightning on the board, adds nothing.
            known.append(implies(n.less(0, total), any_of(n.less(0, each) for each in parts)))

    def added(parts: Iterable[Term]) -> Int:
        """Right only for summands that make up whole totals, as each side of a cover does."""
        return n.add(*dict.fromkeys(total_of.get(each, each) for each in parts))

    for cover in covers:
        own, others = added(cover), added(chain(*cover.values()))
        is_covered = all_of(_is_covered(*each) for each in cover.items())
        known.append(implies(is_covered, n.at_most(own, others)))
        known.append(
            implies(all_of(_covers_all(*x) for x in cover.items()), n.at_most(others, own))
        )
    instead = {}
    for each in sums:
        # The summands of one total have one factor, so it takes the place of them all.
        factors = {total_of.get(part, part): factor for factor, part in each.args[1:]}
        instead[each] = n.combine([(1, each.args[0]), *((f, x) for x, f in factors.items())])
    # It was said by cases, and an item at an index that is out of range has a value but no case.
    return implies(all_of(map(_has_a_case, places)), all_of(known)), instead


def _has_a_case(term: Int) -> Bool:
    """Mostly it is plainly so, since one guard of a choice denies the other."""
    if not isinstance(term, Term):
        return True
    if term.op == "sum":
        return all_of(_has_a_case(part) for _, part in term.args[1:])
    return any_of(both(guard, _has_a_case(x)) for guard, x in zip(term.args[::2], term.args[1::2]))


def by_changes(claim: Bool) -> Bool:
    """Each difference of two counts, as the items that only the one or the other counts.

    That is true of any values. Without it, z3 tries each subset of the items that do not change.
    """
    known: list[Bool] = []
    for each in subterms(claim, True):
        if each.op == "at-most-zero" and each.args[0].op == "sum":
            changes = _changes(each.args[0].args[1:])
            # Not by cases: an item at an index that is out of range has a value, but no case.
            ups = [n.from_truth(n.at_most_zero(n.subtract(1, change))) for change in changes]
            downs = [n.from_truth(n.at_most_zero(n.add(1, change))) for change in changes]
            gap = n.subtract(n.add(*changes, *downs), n.add(*ups))
            known.append(n.is_zero(gap))
    return all_of(known)


def _changes(summands: Sequence[tuple[int, Term]]) -> list[Int]:
    """Those that may be -1, 0 or 1, and those that are added each less one that is taken away."""
    small = [(f, x) for f, x in summands if abs(f) == 1 and x.low >= -1 and x.high <= 1]
    changes: list[Int] = [x for _, x in small if x.low < 0]
    added, taken = ([x for f, x in small if f == sign and x.low == 0] for sign in (1, -1))
    if len(added) == len(taken):
        changes += map(n.subtract, added, taken)  # Each count met its items in the same order.
    return changes if len(changes) >= _FEWEST_SUMMANDS else []


def _long_sums(root: Bool) -> list[Term]:
    return [x for x in subterms(root, True) if x.op == "sum" and len(x.args) > _FEWEST_SUMMANDS]


def _together(places: dict[Term, list[Hashable]]) -> list[list[Term]]:
    """Groups of summands that are in just the same places."""
    groups = defaultdict(list)
    for part, where in places.items():
        groups[tuple(where)].append(part)
    return [each for each in groups.values() if len(each) >= _FEWEST_SUMMANDS]


def _covers(summands: list[Term], theirs: Mapping[Term, Hashable]) -> list[Cover]:
    """By the summands that make each one up, and for each sum by those that hold each one."""
    free = {part: when for part in theirs if (when := _when(n.less(0, part)))}
    parts: Cover = {}
    wholes: defaultdict[Hashable, Cover] = defaultdict(dict)
    for summand in summands:
        when = _when(n.less(0, summand))
        parts[summand] = [part for part, its in free.items() if its & when == its]
        larger = [part for part, its in free.items() if when and its != its & when == when]
        for part in larger:
            wholes[theirs[part]].setdefault(summand, [part])
        for part in (*parts[summand], *larger):
            del free[part]
    found = [each for each in wholes.values() if len(each) == len(summands)]
    return [parts, *found] if all(parts.values()) else found


def _covers_all(summand: Term, parts: list[Term]) -> Bool:
    if max(each.high for each in (summand, *parts)) > 1:
        return n.at_most(n.add(*parts), summand)
    counts = [n.less(0, each) for each in parts]
    at_most_one = negate(any_of(map(all_of, combinations(counts, 2))))
    return both(implies(any_of(counts), n.less(0, summand)), at_most_one)


def _is_covered(summand: Term, parts: list[Term]) -> Bool:
    if summand.high > 1:
        return n.at_most(summand, n.add(*parts))
    return implies(n.less(0, summand), any_of(n.less(0, each) for each in parts))


_samples = table()


def _when(term: Bool) -> int:
    """A bit for each sample, set where the term is true. A comparison is true at random."""
    if not isinstance(term, Term):
        return _ALL if term else 0
    if term not in _samples:
        if term.op == "and":
            _samples[term] = reduce(and_, map(_when, term.args))
        elif term.op == "not":
            _samples[term] = _ALL ^ _when(term.args[0])
        else:
            _samples[term] = Random(term.number).getrandbits(_SAMPLES)
    when: int = _samples[term]
    return when
