"""Noticing that a port plays one value of an option where another was asked for."""

from collections.abc import Iterator
from typing import Any

from attrs import frozen, has

from rulespec.core.options import chosen_options, make_options, option_values
from rulespec.porting.codec.game_codec import Codec
from rulespec.porting.conformance.client import Verdict
from rulespec.porting.protocol.compare import disagreement
from rulespec.porting.protocol.messages import Question
from rulespec.porting.protocol.operations import Values

_FEWEST_MATCHES, _SHARE_TO_MATCH = 2, 0.7


@frozen
class Mixup:
    """`verdicts` are all those that the two values tell apart; `matches` of them fit `played`."""

    option: str
    asked: str
    played: str
    verdicts: tuple[Verdict, ...]
    matches: int

    def __str__(self) -> str:
        return (
            f"Asked for {self.option}: {self.asked}, the port plays {self.option}: {self.played}. "
            f"That gives its answer to {self.matches} of the {len(self.verdicts)} questions on "
            "which the two differ, and it gets none of them right."
        )


def mixups(codec: Codec, failed: list[Verdict], passed: list[Verdict]) -> Iterator[Mixup]:
    for option, values in option_values(codec.game.options_type).items():
        for asked, played in ((a, b) for a in values for b in values if a != b):
            told = [(v, other) for v in failed if (other := _otherwise(v, option, asked, played))]
            matches = sum(
                verdict.found is not None
                and not disagreement(verdict.question, other, verdict.found)
                for verdict, other in told
            )
            if matches < max(_FEWEST_MATCHES, _SHARE_TO_MATCH * len(told)):
                continue
            if not any(_otherwise(verdict, option, asked, played) for verdict in passed):
                yield Mixup(option, asked, played, tuple(v for v, _ in told), matches)


def _otherwise(verdict: Verdict, option: str, asked: str, played: str) -> Values | None:
    """The answer under the other value, if the question is about this one and that differs."""
    question, game = verdict.question, verdict.question.codec.game
    chosen = chosen_options(game.options_of(question.position)) if question.position else {}
    if chosen.get(option) != asked:
        return None
    answer = _under(question, make_options(game.options_type, chosen | {option: played}))
    expected = verdict.vector.expected
    if answer is None or ("refused" in answer and "refused" in expected and not verdict.wrong):
        return None
    return answer if disagreement(question, expected, answer) else None


def _under(question: Question, options: Any) -> Values | None:
    """The answer under other options, though still showing those that were asked for."""
    game, position = question.codec.game, question.position
    key = "state" if "state" in question.given else "setup"
    try:
        answer = question.but(**{key: game.with_options(position, options)}).answer()
    except ValueError:  # A move of a whole game has become illegal.
        return None
    asked = game.options_of(position)
    return {k: game.with_options(v, asked) if has(type(v)) else v for k, v in answer.items()}
