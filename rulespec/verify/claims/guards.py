"""Which theorems fail when a rule is wrong. `make mutation` measures it, in `guards.json`."""

import json
from collections import Counter
from functools import cache
from importlib import import_module
from importlib.resources import files

from rulespec.core.rules import Rule
from rulespec.games import find_game


@cache
def measured(game: str) -> dict[str, dict[str, int]]:
    """For each rule and theorem, how many mutants of the rule made the theorem false."""
    proofs = find_game(game).proofs
    if proofs is None or not hasattr(import_module(proofs.module), "__path__"):
        return {}
    file = files(proofs.module) / "guards.json"
    return json.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}


def guards_of(rule: Rule) -> list[str]:
    """The theorems' names. One that fails for few other rules says most, and comes first."""
    every: Counter[str] = sum(map(Counter, measured(rule.game).values()), Counter())
    own = measured(rule.game).get(rule.id, {})
    return sorted(own, key=lambda name: -own[name] * own[name] / every[name])
