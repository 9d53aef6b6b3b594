"""Putting into words what the rule functions did, from their arguments and results."""

from collections.abc import Callable, Iterable, Mapping

from attrs import field, frozen

from rulespec.core.language import N_, _
from rulespec.core.rules import REGISTRY, Rule, Standing
from rulespec.core.tracing import Call as Call
from rulespec.core.tracing import Function as Function
from rulespec.core.wording import worded
from rulespec.core.words import seat_name

_CITATIONS = {
    Standing.INFERRED: N_("{rule} (inferred)"),
    Standing.RULED: N_("{rule} (our ruling)"),
    Standing.STAND_IN: N_("{rule} (stand-in)"),
    Standing.HOUSE: N_("{rule} (house rule)"),
}


def citation(rule: Rule, *, by_title: bool = False) -> str:
    """A rule's id or title, marked unless the publisher printed the rule."""
    name = worded(rule).title if by_title else rule.id
    if rule.standing is Standing.PRINTED:
        return name
    return _(_CITATIONS[rule.standing], rule=name)


@frozen
class Sentence:
    """Something that happened or was found, and the rules behind it, the deciding one first."""

    text: str
    rules: tuple[Rule, ...]

    def __str__(self) -> str:
        cited = ", ".join(map(citation, self.rules))
        return f"{self.text} [{cited}]" if cited else self.text


def said(text: str, *rule_ids: Rule | str | bool | None) -> Sentence:
    """A sentence citing these rules. Write `condition and "id"` for one that may not apply."""
    found = (REGISTRY[id] if isinstance(id, str) else id for id in rule_ids)
    rules = tuple(each for each in found if isinstance(each, Rule))
    return Sentence(text[:1].upper() + text[1:], rules)


Teller = Callable[[Call], Iterable[Sentence | Call]]
"""Words for a call. It yields any inner calls that are to be told in turn; the rest are not."""


CheckTeller = Callable[[Call], Sentence | None]
"""Words for what a check found, or `None` if its rule says it all."""


def if_failed(words: Callable[[Call], str], rule_id: str | None = None) -> CheckTeller:
    """A finding that adds to a check's refusal, citing one more rule if given."""
    return lambda call: None if call.result else said(words(call), rule_id)


@frozen(kw_only=True)
class Narration:
    """What a game supplies to have its games explained."""

    events: Mapping[Function, Teller] = field(factory=dict)
    """What happened. A function without a teller says nothing, and the calls inside it are told."""
    findings: Mapping[Function, CheckTeller] = field(factory=dict)
    """What a check found when it passed or failed, where there is more to say than its rule."""
    helpers: tuple[Function, ...] = ()
    """Other functions that the tellers look for, which carry no rule of their own."""


def joined(items: Iterable[object], nothing: str | None = None) -> str:
    """`a, b and c`."""
    *others, last = [str(item) for item in items] or [_("nothing") if nothing is None else nothing]
    return _("{others} and {last}", others=", ".join(others), last=last) if others else last


def seats(numbers: Iterable[int]) -> str:
    return joined(map(seat_name, numbers), _("nobody"))
