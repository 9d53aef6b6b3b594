"""The procedure that a rule is one step of."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from rulespec.contract.parts import loaded
from rulespec.core.language import _
from rulespec.core.rules import Rule
from rulespec.core.wording import worded
from rulespec.games import find_game, find_rule, variant_in_force


@frozen
class Steps:
    """A procedure in the reader's language. A step with several rules is a choice among them."""

    title: str
    steps: tuple[tuple[Rule, ...], ...]


def steps_of(rule: Rule) -> Iterator[Steps]:
    """Under house rules, a procedure that they change is left out: its order may be another."""
    variant = variant_in_force()
    replaced = variant.house_rules.replaced if variant and variant.house_rules else {}
    for each in loaded(find_game(rule.game).book.procedures):
        *steps, about = (
            [f"{rule.game}.{name}" for name in names.split()] for names in (*each.steps, each.about)
        )
        ids = {*about, *(id for step in steps for id in step)}
        if rule.id in ids and ids.isdisjoint(replaced):
            rules = tuple(tuple(worded(find_rule(id)) for id in step) for step in steps)
            yield Steps(_(each.title), rules)


def with_steps(rules: Iterable[Rule]) -> Iterator[tuple[Rule, list[Steps]]]:
    """Each rule with its procedures, but for those that came with an earlier one."""
    shown: list[Steps] = []
    for rule in rules:
        new = [each for each in steps_of(rule) if each not in shown]
        shown += new
        yield rule, new
