"""What one step says about the rules: which of their outcomes it speaks against, or for."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

import attrs
from attrs import frozen

from rulespec.contract.porting import Context
from rulespec.core.tracing import Call
from rulespec.porting.codec.differences import Steps, differences
from rulespec.porting.coverage.observing import Observation, observe
from rulespec.porting.coverage.outcomes import RuleOutcome
from rulespec.porting.protocol.compare import Disagreement, disagreement
from rulespec.porting.protocol.messages import Question, ask
from rulespec.porting.protocol.operations import Values, states_of
from rulespec.porting.vectors.traces import failed_checks

SINGLE_STEPS = ("start", "apply", "view", "outcome", "series")
ANY = "any outcome"
"""Beside its outcomes, a rule is credited with having run at all."""


class Aspect(NamedTuple):
    """What a step tests. A failure is compared only with passes that test the same."""

    op: str
    part: Literal["refusal", "permission", "result"]


@frozen(eq=False)
class Evidence:
    """The outcomes that one aspect of a step hangs on, and the contexts that hold."""

    aspect: Aspect
    outcomes: tuple[RuleOutcome, ...]
    """Its rules come first in the order in which they last returned."""
    contexts: tuple[Context, ...]
    nearest: frozenset[str] = frozenset()
    """Of a failure, the rules that it points straight at: those that the port cites, or else the
    checks that decide the move, or else those that gave a wrong part of the answer."""

    @property
    def features(self) -> tuple[RuleOutcome | Context, ...]:
        return *self.outcomes, *self.contexts


@frozen(eq=False, slots=False)
class Mistake:
    """A port's wrong answer to one question."""

    question: Question
    wrong: Disagreement

    @cached_property
    def viewer(self) -> int | None:
        """If what differs after a move is not the state but a view of it, the seat that looks."""
        game, first = self.question.codec.game, self.wrong.differences[:1]
        shown = [each.owners[0] for each in first if each.owners]
        if self.question.op != "apply" or not shown or type(shown[0]) is game.state_type:
            return None
        after = self.question.answer()["state"]
        seats = (n for n in range(game.player_count(after)) if game.view(after, n) in shown)
        return int(next(seats, self.question.given["move"].seat))

    def as_seen(self, state: Any) -> Any:
        game = self.question.codec.game
        return state if self.viewer is None else game.seen_by(state, self.viewer)

    def if_asked(self, other: Question) -> Disagreement | None:
        """How a port would go wrong that gave the right answer to another question instead."""
        return disagreement(self.question, self._right, self._answer(other))

    @cached_property
    def _right(self) -> Values:
        return self._answer(self.question)

    def _answer(self, question: Question) -> Values:
        answer, game = question.answer(), question.codec.game
        if "state" in answer and self.viewer is not None:
            answer = {"view": self.as_seen(answer["state"])}
        # That the answer repeats other options is no difference in the play.
        asked = game.options_of(self.question.position)
        return {k: game.with_options(v, asked) if _is_record(v) else v for k, v in answer.items()}


def single_step(mistake: Mistake) -> Mistake:
    """A wrong list, count or game, as a mistake about one move where that can be told."""
    question, wrong = mistake.question, mistake.wrong
    codec, state, earlier = question.codec, question.position, question.earlier
    if wrong.kind in ("lists", "counts"):
        step = ask(codec, "apply", earlier, state=state, move=(wrong.extra or wrong.missing)[0])
        if wrong.kind == "lists":
            wrong = attrs.evolve(wrong, kind="accepts" if wrong.extra else "refuses")
    elif question.op == "play" and (moves := question.given["moves"]):
        before = states_of(codec, state, moves[:-1])[-1]
        step = ask(codec, "apply", moves[:-1], state=before, move=moves[-1])
    else:
        step = ask(codec, "start", setup=state) if question.op == "play" else question
    return Mistake(step, wrong)


def in_favour(question: Question) -> list[Evidence]:
    """What a right answer to a single step speaks for."""
    seen, broken = observe(question), set(question.answer().get("refused", ()))
    if not broken:
        return [
            _evidence(Aspect(question.op, "permission"), seen, _within(seen.calls)),
            _evidence(Aspect(question.op, "result"), seen, _within(_answering(seen))),
        ]
    if len(broken) > 1:
        return []  # One check may have hidden a fault in another.
    failed = list(failed_checks(seen.calls, broken))
    return [_evidence(Aspect(question.op, "refusal"), seen, _around(seen, failed))]


def against(mistake: Mistake) -> Iterator[Evidence]:
    """What a wrong answer to a single step speaks against. That depends on how it is wrong."""
    question, wrong = mistake.question, mistake.wrong
    if question.op not in SINGLE_STEPS:
        return
    seen, answer = observe(question), question.answer()
    calls = _within(seen.calls)
    if "refused" in answer:
        failed = list(failed_checks(seen.calls, set(answer["refused"])))
        cited = [call for call in calls if not _ids([call]).isdisjoint(wrong.cited)]
        aspect, nearest = Aspect(question.op, "refusal"), failed
        calls = _around(seen, failed + cited)
    elif wrong.kind == "refuses":
        # The wording of what a move does may also be what allows it, so effects stay suspects.
        aspect = Aspect(question.op, "permission")
        nearest = list(filter(_is_check, _within(seen.calls[: seen.judging or None])))
    else:
        aspect, outer = Aspect(question.op, "result"), _answering(seen)
        nearest = list((_changing if question.op == "apply" else _making)(mistake, outer))
        calls = _within(outer)
    yield _evidence(aspect, seen, calls, frozenset(wrong.cited) or _ids(nearest))
    if mistake.viewer is not None:  # The move may be right, and only the view wrong.
        view = observe(ask(question.codec, "view", state=answer["state"], seat=mistake.viewer))
        yield _evidence(Aspect("view", "result"), view, _within(view.calls))


def _evidence(
    aspect: Aspect, seen: Observation, calls: list[Call], nearest: frozenset[str] = frozenset()
) -> Evidence:
    ran = dict.fromkeys(tuple(rule.id for rule in x.rules) for x in reversed(calls) if x.rules)
    outcomes = [RuleOutcome(rules, ANY) for rules in reversed(ran)]
    outcomes += sorted(outcome for outcome in seen.outcomes if outcome.rules in ran)
    return Evidence(aspect, tuple(outcomes), seen.contexts, nearest)


def _ids(calls: Iterable[Call]) -> frozenset[str]:
    return frozenset(rule.id for call in calls for rule in call.rules)


def _within(calls: Iterable[Call]) -> list[Call]:
    """These calls and all inside them, in the order in which they returned."""
    return [each for call in calls for each in (*_within(call.calls), call)]


def _around(seen: Observation, checks: list[Call]) -> list[Call]:
    """Some checks, the calls that informed them, and the calls that chose to make them."""
    callers = [call for call in _within(seen.calls) if any(x in checks for x in call.walk())]
    return _within(checks) + callers


def _is_record(value: Any) -> bool:
    return attrs.has(type(value))


def _is_check(call: Call) -> bool:
    return any(rule.refusal for rule in call.rules)


def _answering(seen: Observation) -> list[Call]:
    """The calls that work out the answer, once the move or the set-up has been allowed."""
    return [call for call in seen.calls[seen.judging :] if not _is_check(call)]


def _changing(mistake: Mistake, calls: Sequence[Call]) -> Iterator[Call]:
    """The rules that changed a field that came out wrong, and those that the innermost asked."""
    for call in (each for each in calls if _changes_a_wrong_field(mistake, each)):
        inner = list(_changing(mistake, call.calls))
        yield from [call, *(inner or _consulted(call))] if call.rules else inner


def _changes_a_wrong_field(mistake: Mistake, call: Call) -> bool:
    codec, after = mistake.question.codec, call.result
    before = next((each for each in call.arguments.values() if type(each) is type(after)), None)
    if not _is_record(before):
        return False
    wrong = [each.path for each in mistake.wrong.differences]
    if type(before) is codec.game.state_type:
        before, after = mistake.as_seen(before), mistake.as_seen(after)
    else:  # A call on a part of the state, such as a player, gives paths from that part.
        wrong = [path[start:] for path in wrong for start in range(len(path))]
    changed = differences(codec, type(before), before, after)
    return any(overlap(each.path, path) for each in changed for path in wrong)


def overlap(one: Steps, other: Steps) -> bool:
    """Whether one path leads into the other."""
    return all(a == b for a, b in zip(one, other))


def _making(mistake: Mistake, calls: Sequence[Call]) -> Iterator[Call]:
    """The rules behind the innermost records that came out wrong. The rest follows from those."""
    wrong = mistake.wrong.differences
    depth = max((len(each.owners) for each in wrong), default=0)
    records = [each.owners[-1] for each in wrong if len(each.owners) == depth > 0]
    for maker in (call for call in _within(calls) if call.result in records):
        yield from [maker] if maker.rules else _consulted(maker)


def _consulted(call: Call) -> Iterator[Call]:
    """The nearest rules inside a call that only answer a question, and make no record."""
    for inner in (each for each in call.calls if not _is_record(each.result)):
        yield from [inner] if inner.rules else _consulted(inner)
