"""Turning "has no objections" into a chain of tests, and parting it by the fields they use."""

from typing import Any

from rulespec.listing.terms import (
    AND,
    ANY,
    FALSE,
    IF,
    IS,
    NOT,
    OR,
    SUM,
    TRUE,
    Term,
    is_display,
    is_tuple,
    term,
)


def test_that(made: Term, wanted: bool, scope: dict[str, Any]) -> Term:
    """A test that the term is true, or that it is false, joined only by `_either`."""

    def truth(part: Term, wanted: bool = wanted) -> Term:
        return test_that(part, wanted, scope)

    if made.form == NOT:
        return truth(made.parts[0], not wanted)
    if made.form == IF:
        condition, yes, no = made.parts
        known = TRUE if yes.code == condition.code else yes
        return _branch(condition, truth(known), truth(no), scope)
    if made.form == IS and made.parts[0].form == IF and made.parts[0].parts[0].form == ANY:
        search, *results = made.parts[0].parts
        return truth(term(IF, search, *(term(IS, each, made.parts[1]) for each in results)))
    if made.form == AND:
        return _branch(made.parts[0], truth(made.parts[1]), truth(FALSE), scope)
    if made.form == OR or (made.form == SUM and is_tuple(made, scope)):
        return _branch(made.parts[0], truth(TRUE), truth(made.parts[1]), scope)
    if type(scope.get(made.code, made)) in (bool, tuple, type(None)):
        return TRUE if bool(scope[made.code]) == wanted else FALSE
    if is_display(made):
        return TRUE if wanted else FALSE
    return made if wanted else term(NOT, made)


def _branch(condition: Term, yes: Term, no: Term, scope: dict[str, Any]) -> Term:
    if yes is FALSE:
        return _either(test_that(condition, False, scope), no, yes)
    return _either(test_that(condition, True, scope), yes, no)


def _either(condition: Term, yes: Term, no: Term) -> Term:
    """`yes if condition else no`. With `no` false, it is `condition and yes`."""
    if condition is TRUE or yes is no:
        return yes
    if condition is FALSE:
        return no
    return condition if (yes, no) == (TRUE, FALSE) else term(IF, condition, yes, no)


def conjuncts(test: Term) -> list[Term]:
    if test.form == IF and test.parts[2] is FALSE:
        return conjuncts(test.parts[0]) + conjuncts(test.parts[1])
    return [] if test is TRUE else [test]


def split(test: Term, unknown: set[str], may_reorder: bool) -> tuple[Term, Term]:
    """The test as `now and later`, where `now` uses none of the unknown fields."""
    if not test.uses & unknown:
        return test, TRUE
    if test.form != IF:
        return TRUE, test
    condition, yes, no = test.parts
    if no is FALSE:
        now, later = split(condition, unknown, may_reorder)
        if later is TRUE or may_reorder:
            also_now, yes = split(yes, unknown, may_reorder)
            now = _either(now, also_now, FALSE)
        return now, _either(later, yes, FALSE)
    if condition.uses & unknown:
        return TRUE, test
    yes_now, yes_later = split(yes, unknown, may_reorder)
    no_now, no_later = split(no, unknown, may_reorder)
    return _either(condition, yes_now, no_now), _either(condition, yes_later, no_later)
