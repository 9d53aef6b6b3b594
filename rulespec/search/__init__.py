"""Directed search for a legal game, in any game or variant. Budgets count moves, never time."""

from rulespec.search.climbing import Distance, find

__all__ = ["Distance", "find"]
