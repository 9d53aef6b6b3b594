"""Which theorems say most about a rule."""

from collections import Counter
from functools import cache
from math import log, sqrt

from rulespec.core.rules import Rule
from rulespec.rulebook.lookup.reading import terms
from rulespec.rulebook.lookup.text import words
from rulespec.verify import Result


def nearest_first(rule: Rule, theorems: list[Result]) -> list[Result]:
    """Most theorems run through most rules, so those that speak of the same things come first."""
    wanted = _terms(rule.game, rule.id, f"{rule.title}. {rule.text}")
    spoken = {each.name: _terms(rule.game, each.name, each.claim) for each in theorems}
    spread = Counter(term for each in spoken.values() for term in each)

    def likeness(theorem: Result) -> float:
        has = spoken[theorem.name]
        shared = sum(wanted[t] * has[t] * log(1 + len(theorems) / spread[t]) for t in has)
        return shared / sqrt(1 + has.total())

    return sorted(theorems, key=lambda each: (-likeness(each), len(each.rules)))


@cache
def _terms(game: str, id: str, text: str) -> Counter[str]:
    """The look-up's terms. Those of the id name the subject, and weigh more."""
    named, said = (dict(terms(words(each), "en", game)) for each in (id.partition(".")[2], text))
    return Counter(dict.fromkeys(said, 1) | dict.fromkeys(named, 3))
