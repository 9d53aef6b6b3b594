"""Arithmetic on terms. Integers are unbounded, as in Python, so nothing overflows.

A term with few possible values keeps them as *cases*, each with the condition under which it is
the value. Comparing such terms needs no arithmetic from the solver.
"""

from collections.abc import Iterable, Sequence
from math import inf, prod
from typing import Any

from rulespec.symbolic.terms import Bool, Int, Term, any_of, both, make, negate

Cases = Sequence[tuple[Bool, int]]

_MOST_PAIRS = 64


def bounds(term: Int) -> tuple[Any, Any]:
    return (term.low, term.high) if isinstance(term, Term) else (term, term)


def from_truth(term: Bool) -> Int:
    return choose([(term, 1), (negate(term), 0)])


def choose(options: Sequence[tuple[Bool, Int]]) -> Int:
    """The value whose guard is true. Guards exclude one another; the last is the default."""
    options = [option for option in options if option[0] is not False]
    if len(options) <= 1:
        return options[0][1] if options else 0
    spans = [bounds(value) for _, value in options]
    low, high = min(span[0] for span in spans), max(span[1] for span in spans)
    if low == high:
        return int(low)
    term = make("choose", tuple(part for option in options for part in option), (low, high))
    if term.cases is None and all(cases_of(value) for _, value in options):
        term.cases = _grouped(
            (both(guard, inner), number)
            for guard, value in options
            for inner, number in cases_of(value)
        )
    return term


def cases_of(term: Int) -> Cases:
    """Empty if the term's values are not known one by one."""
    return (term.cases or ()) if isinstance(term, Term) else ((True, term),)


def _grouped(cases: Iterable[tuple[Bool, int]]) -> Cases:
    guards: dict[int, list[Bool]] = {}
    for guard, number in cases:
        if guard is not False:
            guards.setdefault(number, []).append(guard)
    return [(any_of(guards[number]), number) for number in sorted(guards)]


def combine(summands: Iterable[tuple[int, Int]]) -> Int:
    """The sum of each factor times its term, with like terms cancelled."""
    constant = 0
    factors: dict[Term, int] = {}
    for factor, term in summands:
        if not isinstance(term, Term):
            constant += factor * term
        elif term.op == "sum":
            constant += factor * term.args[0]
            for inner_factor, inner in term.args[1:]:
                factors[inner] = factors.get(inner, 0) + factor * inner_factor
        else:
            factors[term] = factors.get(term, 0) + factor
    parts = sorted(((f, t) for t, f in factors.items() if f), key=lambda part: part[1].number)
    if not parts:
        return constant
    if constant == 0 and len(parts) == 1 and parts[0][0] == 1:
        return parts[0][1]
    low = constant + sum(f * (t.low if f > 0 else t.high) for f, t in parts)
    high = constant + sum(f * (t.high if f > 0 else t.low) for f, t in parts)
    result = make("sum", (constant, *parts), (low, high))
    if result.cases is None and len(parts) <= 2:
        sizes = [len(cases_of(term)) for _, term in parts]
        if all(sizes) and (len(parts) == 1 or prod(sizes) <= _MOST_PAIRS):
            result.cases = _sum_cases(constant, parts)
    return result


def _sum_cases(constant: int, parts: list[tuple[int, Term]]) -> Cases:
    cases: Cases = [(True, constant)]
    for factor, term in parts:
        cases = _grouped(
            (both(guard, inner), total + factor * number)
            for guard, total in cases
            for inner, number in cases_of(term)
        )
    return cases


def add(*terms: Int) -> Int:
    return combine((1, term) for term in terms)


def subtract(first: Int, second: Int) -> Int:
    return combine(((1, first), (-1, second)))


def floor_divide(term: Int, divisor: int) -> Int:
    if not isinstance(term, Term):
        return term // divisor
    if divisor < 0:
        return floor_divide(subtract(0, term), -divisor)
    if cases := cases_of(term):
        return choose(_grouped((guard, number // divisor) for guard, number in cases))
    low, high = (end if abs(end) == inf else end // divisor for end in bounds(term))
    return make("div", (term, divisor), (low, high))


def at_most(first: Int, second: Int) -> Bool:
    difference = subtract(first, second)
    low, high = bounds(difference)
    if high <= 0 or low > 0:
        return bool(high <= 0)
    if cases := cases_of(difference):
        return _among(cases, [number <= 0 for _, number in cases])
    assert isinstance(difference, Term)
    # One spelling for a comparison and its opposite, so that each is seen to deny the other.
    if difference.op == "sum" and difference.args[1][0] < 0:
        return negate(make("at-most-zero", (subtract(1, difference),)))
    return make("at-most-zero", (difference,))


def less(first: Int, second: Int) -> Bool:
    return negate(at_most(second, first))


def same_number(first: Int, second: Int) -> Bool:
    if cases := cases_of(subtract(first, second)):
        return _among(cases, [number == 0 for _, number in cases])
    return both(at_most(first, second), at_most(second, first))


def _among(cases: Cases, wanted: list[bool]) -> Bool:
    """Names the fewer cases, so that a test and its opposite are each other's negation."""
    flip = (2 * sum(wanted), wanted[0]) > (len(wanted), False)
    named = any_of(guard for (guard, _), is_in in zip(cases, wanted) if is_in != flip)
    return negate(named) if flip else named


def clamped_cases(term: Int, least: int, most: int) -> Cases:
    """The cases of `min(max(term, least), most)`."""
    if cases := cases_of(term):
        return _grouped((guard, min(max(number, least), most)) for guard, number in cases)
    low, high = (min(max(end, least), most) for end in bounds(term))
    return _grouped(
        (both(n == low or at_most(n, term), n == high or at_most(term, n)), n)
        for n in range(low, high + 1)
    )


def summary(term: Int) -> Int:
    """The same value, marked as one that the solver may first treat as a bounded unknown."""
    return make("summary", (term,), bounds(term)) if isinstance(term, Term) else term
