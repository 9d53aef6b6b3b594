"""Noticing that a port plays one value of an option where another was asked for."""

from collections.abc import Sequence
from typing import Any

from attrs import frozen

from rulespec.core.options import chosen_options, make_options, option_values
from rulespec.porting.conformance.blame.evidence import Mistake
from rulespec.porting.protocol.compare import Disagreement
from rulespec.porting.protocol.messages import Question

_RIGHT = Disagreement("differs", ())
"""Stands for the disagreement of a step that passed."""


@frozen
class Mixup:
    """Of the `told` questions that the two values tell apart, the port's answer fits `matches`."""

    option: str
    asked: str
    played: str
    told: int
    matches: int

    def __str__(self) -> str:
        return (
            f"Asked for {self.option}: {self.asked}, the port plays {self.option}: {self.played}. "
            f"That gives its answer to {self.matches} of the {self.told} questions on "
            "which the two differ, and it gets none of them right."
        )


def mixups(option: str, mistakes: Sequence[Mistake], passed: Sequence[Question]) -> list[Mixup]:
    """Those that explain most of the mistakes which they could, and that no pass contradicts."""
    found = []
    values = option_values(mistakes[0].question.codec.game.options_type)[option]
    for asked, played in ((a, b) for a in values for b in values if a != b):
        told = [(x.wrong, other) for x in mistakes if (other := _under(x, option, asked, played))]
        matches = sum(_same(*pair) for pair in told)
        if matches > max(1, len(told) / 2):
            right = (_under(Mistake(each, _RIGHT), option, asked, played) for each in passed)
            # A refusal under both values passes, whichever rules it breaks.
            if not any(other and other.kind != "cites" for other in right):
                found.append(Mixup(option, asked, played, len(told), matches))
    return found


def _under(mistake: Mistake, option: str, asked: str, played: str) -> Disagreement | None:
    """How the other value would go wrong, if the question is about this one."""
    question, game = mistake.question, mistake.question.codec.game
    chosen = chosen_options(game.options_of(question.position)) if question.position else {}
    if chosen.get(option) != asked:
        return None
    options: Any = make_options(game.options_type, chosen | {option: played})
    key = "state" if "state" in question.given else "setup"
    return mistake.if_asked(question.but(**{key: game.with_options(question.position, options)}))


def _same(one: Disagreement, other: Disagreement) -> bool:
    found = ([(each.path, each.found) for each in x.differences] for x in (one, other))
    return one.kind == other.kind and next(found) == next(found)
