"""Stating claims about the games and settling them. z3 is imported only to prove."""

from rulespec.symbolic.premises import assume
from rulespec.verify.claims.declaring import (
    Ghost,
    Theorem,
    invariant,
    question,
    refuted,
    theorem,
    witness,
)
from rulespec.verify.claims.discovery import catalogue
from rulespec.verify.results import Result
from rulespec.verify.runner import prove
from rulespec.verify.search.auditing import audit, audit_game, audit_move

__all__ = [
    "Ghost",
    "Result",
    "Theorem",
    "assume",
    "audit",
    "audit_game",
    "audit_move",
    "catalogue",
    "invariant",
    "prove",
    "question",
    "refuted",
    "theorem",
    "witness",
]
