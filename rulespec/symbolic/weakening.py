"""Keeping only what a fact says about the unknowns that a question has.

A fact about every card of a stack is long, and a claim may look only at the top one. What is kept
follows from the fact, so `unsat` carries over.
"""

from functools import cache

from rulespec.symbolic.smtlib import subterms
from rulespec.symbolic.terms import Bool, Term, all_of, negate, parts_of


def weakened(fact: Bool, question: Bool) -> Bool:
    own = set(subterms(question, True))

    @cache
    def is_foreign(term: Term) -> bool:
        if term in own or term.op in ("variable", "summary"):
            return term not in own
        return any(map(is_foreign, parts_of(term)))

    @cache
    def rounded(term: Term, up: bool) -> Bool:
        """Rounded up, it follows from the term. Rounded down, the term follows from it."""
        if not is_foreign(term):
            return term
        if term.op == "not":
            return negate(rounded(term.args[0], not up))
        return all_of(rounded(each, up) for each in term.args) if term.op == "and" else up

    return rounded(fact, True) if isinstance(fact, Term) else fact
