"""Finding the rule that answers a player's question, in English or French."""

from rulespec.rulebook.lookup.answers import ask
from rulespec.rulebook.lookup.keywords import search_words

__all__ = ["ask", "search_words"]
