"""Stating claims about the games and settling them. z3 is imported only to prove."""

from rulespec.symbolic.premises import assume
from rulespec.verify.api import find_theorem, prove
from rulespec.verify.claims.declaring import Ghost, Step, Theorem
from rulespec.verify.claims.decorators import (
    contract,
    highest,
    invariant,
    lemma,
    lowest,
    question,
    refuted,
    theorem,
    witness,
)
from rulespec.verify.claims.discovery import catalogue
from rulespec.verify.results import Result
from rulespec.verify.search.auditing import audit, audit_game, audit_move

__all__ = [
    "Ghost",
    "Result",
    "Step",
    "Theorem",
    "assume",
    "audit",
    "audit_game",
    "audit_move",
    "catalogue",
    "contract",
    "find_theorem",
    "highest",
    "invariant",
    "lemma",
    "lowest",
    "prove",
    "question",
    "refuted",
    "theorem",
    "witness",
]
