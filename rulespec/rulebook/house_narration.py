"""A game's narration under house rules. It was written for the standard game, and may be untrue.

So a house rule is told in its own wording, and the standard words are kept only where no house
rule had a hand in what they tell.
"""

from collections.abc import Iterable
from functools import partial

from attrs import evolve

from rulespec.book.narration import Call, CheckTeller, Function, Narration, Sentence, Teller, said
from rulespec.contract.house_rules import HouseRules
from rulespec.core.rules import Rule
from rulespec.core.wording import worded


def under_house_rules(narration: Narration, house: HouseRules) -> Narration:
    events: dict[Function, Teller] = {
        function: partial(_event, house, teller) for function, teller in narration.events.items()
    }
    findings: dict[Function, CheckTeller] = {
        function: partial(_finding, house, words) for function, words in narration.findings.items()
    }
    for rule in house.rules:
        assert rule.function
        events[rule.function] = partial(_own_event, rule)
        if rule.refusal and rule in house.replaced.values():
            findings[rule.function] = partial(_own_finding, rule)
    return evolve(narration, events=events, findings=findings)


def _wording(rule: Rule) -> Sentence:
    return said(rule.text, rule)


def _own_event(rule: Rule, call: Call) -> Iterable[Sentence]:
    return () if rule.refusal else (_wording(rule),)


def _own_finding(rule: Rule, call: Call) -> Sentence | None:
    """A check that passed, where the standard one may not have."""
    return _wording(rule) if call.result else None


def _event(house: HouseRules, teller: Teller, call: Call) -> Iterable[Sentence | Call]:
    if _is_changed(house, call):
        return call.calls
    try:
        return [_reworded(house, x) if isinstance(x, Sentence) else x for x in teller(call)]
    except Exception:  # It has met what cannot happen in the standard game.
        return [*(said(f"{worded(rule).title}.", rule) for rule in call.rules[:1]), *call.calls]


def _finding(house: HouseRules, words: CheckTeller, call: Call) -> Sentence | None:
    try:
        found = None if _is_changed(house, call) else words(call)
    except Exception:  # As for an event.
        return None
    return found and _reworded(house, found)


def _is_changed(house: HouseRules, call: Call) -> bool:
    """Whether a house rule ran inside it that is more than a check."""
    return any(rule in house.rules and not rule.refusal for x in call.walk() for rule in x.rules)


def _reworded(house: HouseRules, sentence: Sentence) -> Sentence:
    replaced = (house.replaced[rule.id] for rule in sentence.rules if rule.id in house.replaced)
    return next(map(_wording, replaced), sentence)
