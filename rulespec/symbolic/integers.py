"""Arithmetic on terms. Integers are unbounded, as in Python, so nothing overflows.

A term with few possible values keeps them as *cases*, each with the condition under which it is
the value. Comparing such terms needs no arithmetic from the solver.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import inf, prod
from operator import eq, le
from typing import Any

from rulespec.symbolic.terms import Bool, Int, Term, any_of, both, make, negate, table

Cases = Sequence[tuple[Bool, int]]

_MOST_CASES = 8
_MOST_PAIRS = _MOST_CASES**2


def bounds(term: Int) -> tuple[Any, Any]:
    return (term.low, term.high) if isinstance(term, Term) else (term, term)


def from_truth(term: Bool) -> Int:
    return choose([(term, 1), (negate(term), 0)])


def choose(options: Sequence[tuple[Bool, Int]]) -> Int:
    """The value whose guard is true. Guards exclude one another; the last is the default."""
    options = [option for option in options if option[0] is not False]
    if len(options) <= 1:
        return options[0][1] if options else 0
    # What every option adds goes outside, where it can cancel: a pile's size, give or take one.
    shared = _summands(options[0][1])
    for _, value in options[1:]:
        shared = shared and [part for part in shared if part in _summands(value)]
    if not all(_has_cases(part) for _, part in shared):
        base = combine(shared)
        return add(base, choose([(guard, subtract(value, base)) for guard, value in options]))
    spans = [bounds(value) for _, value in options]
    low, high = min(span[0] for span in spans), max(span[1] for span in spans)
    if low == high:
        return int(low)
    term = make("choose", tuple(part for option in options for part in option), (low, high))
    # Many options with few values: by value, arithmetic need not care which option it was.
    return (
        choose(cases_of(term)) if len(options) > 8 > high - low + 4 and _has_cases(term) else term
    )


def _summands(term: Int) -> Sequence[tuple[int, Term]]:
    if not isinstance(term, Term):
        return ()
    return term.args[1:] if term.op == "sum" else ((1, term),)


def cases_of(term: Int) -> Cases:
    """Empty if the term's values are not known one by one."""
    if not isinstance(term, Term):
        return ((True, term),)
    if term.cases is None:
        term.cases = _work_out_cases(term) if _has_cases(term) else ()
    cases: Cases = term.cases
    return cases


_enumerable = table()


def _has_cases(term: Int) -> bool:
    if not isinstance(term, Term):
        return True
    if term not in _enumerable:
        if term.op == "sum":
            parts = [part for _, part in term.args[1:]]
            pairs = prod(part.high - part.low + 1 for part in parts)
            is_small = len(parts) == 1 or (len(parts) == 2 and pairs <= _MOST_PAIRS)
        else:
            parts, is_small = list(term.args[1::2]), term.op == "choose"
        _enumerable[term] = is_small and all(map(_has_cases, parts))
    return bool(_enumerable[term])


def _work_out_cases(term: Term) -> Cases:
    if term.op == "choose":
        return _grouped(
            (both(guard, inner), number)
            for guard, value in zip(term.args[::2], term.args[1::2])
            for inner, number in cases_of(value)
        )
    cases: Cases = [(True, term.args[0])]
    for factor, part in term.args[1:]:
        cases = _grouped(
            (both(guard, inner), total + factor * number)
            for guard, total in cases
            for inner, number in cases_of(part)
        )
    return cases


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
    return make("sum", (constant, *parts), (low, high))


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


def _compared(first: Int, second: Int, test: Callable[[int, int], bool]) -> Bool | None:
    """The test by cases, if one side is a constant and the other's values are known."""
    if not isinstance(second, Term) and (cases := cases_of(first)):
        return _among(cases, [test(number, second) for _, number in cases])
    if not isinstance(first, Term) and (cases := cases_of(second)):
        return _among(cases, [test(first, number) for _, number in cases])
    return None


def _are_choices(first: Any, second: Any) -> bool:
    """Whether to go through the cases of one, which are fewer than those of their difference."""
    return first is not second and all(
        isinstance(x, Term) and x.op == "choose" and _has_cases(x) and x.high - x.low < _MOST_CASES
        for x in (first, second)
    )


def at_most(first: Int, second: Int) -> Bool:
    if bounds(first)[1] <= bounds(second)[0]:
        return True
    if bounds(first)[0] > bounds(second)[1]:
        return False
    if (by_cases := _compared(first, second, le)) is not None:
        return by_cases
    if _are_choices(first, second):
        # One spelling for a comparison and its opposite, as in `at_most_zero`.
        if first.number > second.number:  # type: ignore[union-attr]
            return negate(any_of(both(g, less(k, first)) for g, k in cases_of(second)))
        return any_of(both(guard, at_most(k, second)) for guard, k in cases_of(first))
    difference = subtract(first, second)
    low, high = bounds(difference)
    if high <= 0 or low > 0:
        return bool(high <= 0)
    if cases := cases_of(difference):
        return _among(cases, [number <= 0 for _, number in cases])
    return at_most_zero(difference)


def at_most_zero(difference: Int) -> Bool:
    """By arithmetic and not by its cases, which can disagree with a value that is nonsense."""
    if not isinstance(difference, Term):
        return difference <= 0
    # One spelling for a comparison and its opposite, so that each is seen to deny the other.
    if difference.op == "sum" and difference.args[1][0] < 0:
        return negate(make("at-most-zero", (subtract(1, difference),)))
    return make("at-most-zero", (difference,))


def is_zero(difference: Int) -> Bool:
    """By arithmetic too."""
    return both(at_most_zero(difference), at_most_zero(subtract(0, difference)))


def less(first: Int, second: Int) -> Bool:
    return negate(at_most(second, first))


def same_number(first: Int, second: Int) -> Bool:
    if (by_cases := _compared(first, second, eq)) is not None:
        return by_cases
    if _are_choices(first, second):
        theirs = {k: guard for guard, k in cases_of(second)}
        return any_of(both(guard, theirs.get(k, False)) for guard, k in cases_of(first))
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


_definitions = table()


def summary(name: tuple[Any, ...], span: tuple[Any, Any], define: Callable[[], Int]) -> Term:
    """A number that the solver may first treat as a bounded unknown. It is defined on demand."""
    term = make("summary", name, span)
    _definitions.setdefault(term, cache(define))
    return term


def definition(term: Term) -> Int:
    defined: Int = _definitions[term]()
    return defined
