"""Boolean and integer terms. Equal terms are one object, and constants are plain Python values.

z3's own Python terms are too slow to build by the hundred thousand, so these become SMT-LIB text.
"""

from collections.abc import Iterable
from math import inf
from operator import attrgetter
from typing import Any, NoReturn

from rulespec.core.errors import RulespecError

MOST_TERMS = 1_500_000
"""A whole Forfort move, with no step replaced by its contract, takes many more."""

_tables: list[dict[Any, Any]] = []


class TooLarge(RulespecError):
    """A problem that would fill the machine's memory."""


def table() -> dict[Any, Any]:
    """A cache that lasts until `reset`."""
    _tables.append({})
    return _tables[-1]


def count() -> int:
    return len(_terms)


def reset() -> None:
    """Forget every term, so that a problem's text does not depend on the problems before it."""
    # Unlinked, most terms are freed at once and never cost the garbage collector anything.
    for term in _terms.values():
        del term.args, term.cases, term.opposite
    for each in _tables:
        each.clear()


class Term:
    """`low` and `high` bound an integer term's value; a Boolean term has none."""

    __slots__ = ("args", "cases", "high", "is_bool", "low", "number", "op", "opposite")

    def __init__(self, op: str, args: tuple[Any, ...], bounds: tuple[Any, Any] | None) -> None:
        self.op = op
        self.args = args
        self.number = len(_terms)
        self.is_bool = bounds is None
        self.low: Any = bounds[0] if bounds else 0
        self.high: Any = bounds[1] if bounds else 1
        self.cases: Any = None
        self.opposite: Term | None = None

    def __bool__(self) -> NoReturn:
        # `and`, `or` and `if` would silently drop a term.
        raise TypeError("a term has no truth value")


Bool = bool | Term
Int = int | Term

_terms = table()
_FLATTEN_UP_TO = 12
_NUMBER = attrgetter("number")


def make(op: str, args: tuple[Any, ...], bounds: tuple[Any, Any] | None = None) -> Term:
    key = args if op == "and" else (op, args)  # Most terms are conjunctions.
    term: Term | None = _terms.get(key)
    if term is None:
        if len(_terms) >= MOST_TERMS:
            raise TooLarge(f"the formula outgrew its limit of {MOST_TERMS:,} terms")
        term = _terms[key] = Term(op, args, bounds)
    return term


def parts_of(term: Term) -> list[Term]:
    """The terms that it is made of. A summary is made of none."""
    if term.op == "sum":
        return [part for _, part in term.args[1:]]
    return [] if term.op == "summary" else [each for each in term.args if type(each) is Term]


def bool_variable(name: str) -> Term:
    return make("variable", (name,))


def int_variable(name: str, low: int | None, high: int | None) -> Term:
    # The bounds are part of what it is: two problems may each have a `seat` of their own.
    ends = -inf if low is None else low, inf if high is None else high
    return make("variable", (name, *ends), ends)


def negate(term: Bool) -> Bool:
    if term is True or term is False:
        return not term
    if term.opposite is None:
        term.opposite = _terms[term] = Term("not", (term,), None)
        term.opposite.opposite = term
    return term.opposite


def all_of(terms: Iterable[Bool]) -> Bool:
    parts: set[Term] = set()
    for term in terms:
        if term is False:
            return False
        if term is True:
            continue
        if term.op == "and" and len(term.args) <= _FLATTEN_UP_TO:
            parts.update(term.args)
        else:
            parts.add(term)
    if len(parts) <= 1:
        return parts.pop() if parts else True
    for part in parts:
        if part.op == "not":
            denied = part.args[0]
            if denied in parts or (denied.op == "and" and parts.issuperset(denied.args)):
                return False
    return make("and", tuple(sorted(parts, key=_NUMBER)))


def any_of(terms: Iterable[Bool]) -> Bool:
    parts = []
    for term in terms:
        if term is True:
            return True
        if term is not False:
            parts.append(term)
    return parts[0] if len(parts) == 1 else negate(all_of([negate(each) for each in parts]))


def both(first: Bool, second: Bool) -> Bool:
    if first is True:
        return second
    if second is True or first is False or first is second:
        return first
    if second is False or first.opposite is second:
        return False
    if first.op == "and" or second.op == "and":
        return all_of((first, second))
    return make("and", (first, second) if first.number < second.number else (second, first))


def either(first: Bool, second: Bool) -> Bool:
    if first is False or second is False:
        return second if first is False else first
    return negate(both(negate(first), negate(second)))


def implies(first: Bool, second: Bool) -> Bool:
    return either(negate(first), second)


def same_truth(first: Bool, second: Bool) -> Bool:
    if first is second:
        return True
    if first is True or first is False:
        return second if first else negate(second)
    if second is True or second is False:
        return first if second else negate(first)
    if first.op == "not":
        return negate(same_truth(first.args[0], second))
    if second.op == "not":
        return negate(same_truth(first, second.args[0]))
    return make("same", (first, second) if first.number < second.number else (second, first))
