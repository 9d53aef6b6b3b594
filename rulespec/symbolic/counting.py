"""Counting a board by its kinds of space, where z3 would try its subsets one by one.

The counts in a question tell only so many kinds of space apart. Each count is a sum over those
kinds, of what the kind adds to it times the number of spaces of that kind. "At most 15 houses" then
follows from "7 straw, 5 wood and 3 stone" by arithmetic.

z3 proves that no kind is left out. The rest only forgets which space is of which kind, so `unsat`
carries over.
"""

from collections import defaultdict
from collections.abc import Iterator

from attrs import Factory, define

from rulespec.symbolic import integers as n
from rulespec.symbolic.smtlib import script, subterms
from rulespec.symbolic.solver import solve, values_of
from rulespec.symbolic.specimens import FEWEST_ITEMS, Item, items_in, said_of, shares_in
from rulespec.symbolic.terms import (
    Bool,
    Int,
    Term,
    all_of,
    any_of,
    implies,
    int_variable,
    negate,
    parts_of,
    same_truth,
    table,
)

MOST_KINDS = 1_000
_LARGEST_PARAMETER = 6
"""Larger values are not told apart. This is enough for a seat."""

Kind = tuple[int, ...]
"""What an item adds to each count, and then the values of the counts' parameters."""


@define
class Totals:
    """What replaces the counts in a question."""

    known: Bool = True
    """How the totals are made up of kinds."""
    instead: dict[Term, Int] = Factory(dict)
    """Each count, as a sum of totals of which only that is known."""
    proofs: list[str] = Factory(list)
    """The scripts whose `unsat` shows that no kind is left out."""


def by_kinds(question: Bool, effort: int) -> Totals:
    shares = {each: found for each in subterms(question, True) if (found := shares_in(each))}
    premises = shares.keys() - _may_be_false(question) if shares else set()
    known, proofs = [], []
    sums: defaultdict[Term, list[tuple[int, Int]]] = defaultdict(list)
    for number, items in enumerate(_alike(shares)):
        own = {x: [shares[x][item] for item in items] for x in shares if items[0] in shares[x]}
        worths = {x: _worth(own[x][0]) for x in own if x not in premises}
        if all(each.is_bool for each in worths):
            continue
        if any(each.high - each.low > MOST_KINDS for each in worths.values()):
            continue
        counts = sorted(set(worths.values()), key=lambda each: each.number)
        parameters = list(dict.fromkeys(x for each in counts for x in _parameters(each)))
        given = [each for each in own if each in premises]
        specimen = all_of(said_of(own[each][0]) for each in given)
        if not (listed := _kinds(specimen, (*counts, *parameters), effort)):
            continue
        proofs.append(listed[1])
        totals, tied = _totals(counts, parameters, listed[0], len(items), f"the group {number}")
        known.append(implies(all_of(x for each in given for x in own[each]), tied))
        for whole, worth in worths.items():
            if whole.is_bool:
                known.append(same_truth(all_of(own[whole]), n.at_most_zero(totals[worth])))
            else:
                sums[whole] += (1, totals[worth]), *((-1, each) for each in own[whole])
    instead = {whole: n.combine([(1, whole), *sums[whole]]) for whole in sums}
    return Totals(all_of(known), instead, list(dict.fromkeys(proofs)))


def _worth(share: Term) -> Term:
    """Of the specimen. A conjunction is a count of the items that break it."""
    worth = n.from_truth(negate(said_of(share))) if share.is_bool else said_of(share)
    assert isinstance(worth, Term)
    return worth


def _alike(shares: dict[Term, dict[Item, Term]]) -> list[list[Item]]:
    """Groups of items that are counted in just the same ways, such as a continent's spaces."""
    ways = defaultdict(list)
    for whole, by_item in shares.items():
        for item, share in by_item.items():
            ways[item].append((whole, said_of(share)))
    groups = defaultdict(list)
    for item, each in ways.items():
        groups[tuple(each)].append(item)
    return [each for each in groups.values() if len(each) >= FEWEST_ITEMS]


def _may_be_false(question: Bool) -> set[Term]:
    """All its terms, except the conditions that it only ever needs to be true."""
    seen = set()
    waiting = [(question, True)] if isinstance(question, Term) else []
    while waiting:
        if (each := waiting.pop()) not in seen:
            seen.add(each)
            term, sign = each
            signs = {"and": [sign], "not": [not sign]}.get(term.op, [True, False])
            waiting += [(part, one) for part in parts_of(term) for one in signs]
    return {term for term, sign in seen if not (sign and term.is_bool)}


def _parameters(worth: Term) -> Iterator[Int]:
    """What else it depends on, such as the seat whose houses are counted, as small numbers."""
    for term in filter(items_in, subterms(worth, True)):
        for part in (each for each in parts_of(term) if not items_in(each)):
            if part.is_bool:
                yield n.from_truth(part.args[0] if part.op == "not" else part)
            else:
                yield n.choose(n.clamped_cases(part, -1, _LARGEST_PARAMETER))


_listed = table()


def _kinds(given: Bool, terms: tuple[Int, ...], effort: int) -> tuple[list[Kind], str] | None:
    """Every way that the terms can come out, and the proof of that, unless there are too many."""
    key = given, terms, effort
    if key not in _listed:
        names = [f"the value {index}" for index in range(len(terms))]
        values = [int_variable(name, None, None) for name in names]
        named = all_of([given, *map(_is, values, terms)])
        kinds = values_of(script(named, True), names, MOST_KINDS, effort)
        is_listed = any_of(all_of(map(_is, values, each)) for each in kinds)
        proof = script(all_of([named, negate(is_listed)]), True)
        is_whole = len(kinds) < MOST_KINDS and solve(proof, effort).verdict == "unsat"
        _listed[key] = (kinds, proof) if is_whole else None
    listed: tuple[list[Kind], str] | None = _listed[key]
    return listed


def _totals(
    counts: list[Term], parameters: list[Int], kinds: list[Kind], items: int, name: str
) -> tuple[dict[Term, Term], Bool]:
    """An unknown for each count, and that they come from some number of items of each kind."""
    numbers = {kind: int_variable(f"{name} kind {k}", 0, items) for k, kind in enumerate(kinds)}
    totals, tied = {}, [_is(n.add(*numbers.values()), items)]
    for k, count in enumerate(counts):
        totals[count] = int_variable(f"{name} total {k}", count.low * items, count.high * items)
        tied.append(_is(totals[count], n.combine((kind[k], numbers[kind]) for kind in kinds)))
    for kind, number in numbers.items():
        is_possible = all_of(map(_is, parameters, kind[len(counts) :]))
        tied.append(implies(negate(is_possible), n.at_most_zero(number)))
    return totals, all_of(tied)


def _is(first: Int, second: Int) -> Bool:
    return n.is_zero(n.subtract(first, second))
