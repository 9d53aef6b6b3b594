"""The narration that a game gets from its rules: the wording of each one that ran."""

from collections.abc import Iterator

from rulespec.authoring.notation import result_text
from rulespec.book.narration import Call, Narration, Sentence
from rulespec.contract.game import AnyGame
from rulespec.core.rules import Rule


def plain_narration(game: AnyGame) -> Narration:
    rules = game.rules
    return Narration(
        events={
            rules.objections: lambda call: (),
            rules.deal: _wording,
            rules.resolve: _wording,
            rules.outcome: _result,
        },
    )


def _applied(call: Call) -> tuple[Rule, ...]:
    """The rules that ran, but for checks, and for tests that came out false."""
    ran = (rule for each in call.walk() if each.result is not False for rule in each.rules)
    return tuple(dict.fromkeys(rule for rule in ran if not rule.refusal))


def _wording(call: Call) -> Iterator[Sentence]:
    return (Sentence(rule.text, (rule,)) for rule in _applied(call))


def _result(call: Call) -> Iterator[Sentence]:
    if call.result is not None:
        yield Sentence(f"{result_text(call.result)}.", _applied(call))
