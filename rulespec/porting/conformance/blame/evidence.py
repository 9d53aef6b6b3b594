"""What one verdict says about each rule, read from a trace of the reference on the same question.

An observation is a rule function with something about one run of it, such as its result. A right
answer speaks for the observations on its way. A wrong one speaks against them, each with a weight
from 0 to 1 for how directly it bears on what was wrong.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import attrs

from rulespec.core.tracing import Call, Function
from rulespec.games import find_rule
from rulespec.porting.codec.differences import Difference, Steps, differences
from rulespec.porting.codec.game_codec import Codec
from rulespec.porting.conformance.client import Verdict
from rulespec.porting.protocol.compare import Disagreement, disagreement
from rulespec.porting.protocol.messages import Question, ask
from rulespec.porting.protocol.operations import states_of
from rulespec.porting.vectors.traces import Fact, Gist, deep_trace, facts, failed_checks, gist


class Observation(NamedTuple):
    """That a rule function ran, perhaps with this result, and perhaps with this detail too."""

    function: Function
    result: Gist = "any result"
    detail: Fact | tuple[Function, Gist | Fact] | None = None
    """A fact about its arguments, or a function that it called with that one's result or amount."""


Weights = dict[Call, float]

DIRECT, INSIDE, AROUND, NEARBY, REMOTE = 1.0, 0.8, 0.7, 0.6, 0.3
"""Weights: the call at fault, one that it made, one that made it, and two degrees of bystander."""
_FURTHER_OUT = 0.95
"""What is left of a weight for each rule that lies between a call and the fault."""


def vouched_for(question: Question) -> set[Observation]:
    """The observations that a right answer to this question speaks for."""
    calls, answer = _traced(question)
    refused = set(answer.get("refused", ()))
    if len(refused) > 1:
        return set()  # One check may have hidden a fault in another.
    weights = _refusing(calls, refused) if refused else _evenly(calls, DIRECT)
    return set(_observations(question.codec, weights))


def suspected(verdict: Verdict) -> dict[Observation, float]:
    question, wrong = verdict.question, verdict.wrong
    assert wrong is not None
    codec = question.codec
    if question.op == "edition":
        spoilt = [owner for each in wrong.differences for owner in each.owners]
        makers = codec.porting.edition_rules
        return {Observation(made): DIRECT if made() in spoilt else NEARBY for made in makers}
    if wrong.kind == "lists":
        move = (wrong.extra or wrong.missing)[0]
        question = ask(codec, "apply", state=question.position, move=move)
        wrong = Disagreement("accepts" if wrong.extra else "refuses", ())
    elif wrong.kind == "counts":
        question = ask(codec, "apply", state=question.position, move=wrong.extra[0])
    elif question.op == "play":
        question = _last_step(question)
    elif question.op in ("legal", "perft"):
        return {}
    calls, answer = _traced(question)
    if wrong.differences and verdict.found is not None:
        # Again, so that the records that differ are the very ones that the traced calls made.
        wrong = disagreement(question, answer, verdict.found) or wrong
    broken = set(answer.get("refused", ()))
    observed = _observations(codec, _weights(question, wrong, calls, broken))
    for function in (find_rule(id, codec.game).function for id in wrong.cited):
        if function and Observation(function) not in observed:
            observed[Observation(function)] = NEARBY
            observed[Observation(function, "cited")] = REMOTE
    return observed


def _last_step(question: Question) -> Question:
    setup, moves = question.given["setup"], question.given["moves"]
    if not moves:
        return ask(question.codec, "start", setup=setup)
    before = states_of(question.codec, setup, moves[:-1])[-1]
    return ask(question.codec, "apply", state=before, move=moves[-1])


def _traced(question: Question) -> tuple[list[Call], dict[str, Any]]:
    run = deep_trace(question.codec.game, question.answer)
    return list(run.calls), run.result


def _weights(
    question: Question, wrong: Disagreement, calls: list[Call], broken: set[str]
) -> Weights:
    codec = question.codec
    effects = [call for call in calls if attrs.has(type(call.result))]
    checks = [call for call in calls if call not in effects]
    if wrong.kind == "accepts":
        return _refusing(calls, broken)
    if wrong.kind in ("refuses", "cites"):
        return _wrongly_refusing(checks, wrong.cited, broken)
    if not wrong.differences:
        return _evenly(checks, INSIDE) | _evenly(effects, DIRECT)
    if question.op == "apply":
        return _evenly(effects, NEARBY) | _writing(codec, effects, wrong.differences)
    if not wrong.differences[0].path:
        return _evenly(checks, DIRECT)  # Whether the game is over at all.
    return _evenly(effects, REMOTE / 2) | _making(effects, wrong.differences)


def _wrongly_refusing(checks: list[Call], cited: tuple[str, ...], broken: set[str]) -> Weights:
    refusing = [call for call in _all(checks) if any(rule.refusal for rule in call.rules)]
    if not cited:
        return _evenly(checks, INSIDE) | dict.fromkeys(refusing, DIRECT)
    named = [call for call in _all(checks) if any(rule.id in cited for rule in call.rules)]
    if named or broken:
        missed = {call: INSIDE * weight for call, weight in _refusing(checks, broken).items()}
        return _evenly(checks, REMOTE) | missed | _about(checks, named)
    # The port makes a check that has no place here, so suspect the rules that choose the checks.
    return _evenly(checks, DIRECT) | _evenly(refusing, REMOTE)


def _refusing(calls: list[Call], broken: set[str]) -> Weights:
    return _about(calls, list(failed_checks(calls, broken)))


def _about(calls: list[Call], culprits: list[Call]) -> Weights:
    """Some calls, those that they made, and those that made them."""
    around: Weights = {}
    for culprit in culprits:
        callers = [call for call in _all(calls) if call.rules and culprit in call.walk()]
        around |= {call: AROUND * _FURTHER_OUT**n for n, call in enumerate(reversed(callers[:-1]))}
    return around | _evenly(culprits, INSIDE) | dict.fromkeys(culprits, DIRECT)


def _writing(codec: Codec, calls: list[Call], wrong: tuple[Difference, ...]) -> Weights:
    """The calls that changed a field that came out wrong. Inner ones weigh a little more."""
    weights: Weights = {}
    for call in calls:
        if (before := _before(call)) is None:
            continue
        whole = type(before) is codec.game.state_type
        written = [each.path for each in differences(codec, type(before), before, call.result)]
        hits = sum(any(_overlap(path, each.path, whole) for path in written) for each in wrong)
        if hits:
            inner = _writing(codec, call.calls, wrong)
            shared = _FURTHER_OUT ** sum(bool(each.rules) for each in inner)
            weights |= inner | {call: max(AROUND, shared) * (1 + hits / len(wrong)) / 2}
    return weights


def _before(call: Call) -> Any:
    """The state, or part of one, of which this call returns a changed copy. Else None."""
    alike = (value for value in call.arguments.values() if type(value) is type(call.result))
    return next(alike, None) if attrs.has(type(call.result)) else None


def _overlap(written: Steps, wrong: Steps, whole: bool) -> bool:
    """A call on a part of the state, such as a player, gives paths from that part."""
    starts = [0] if whole else range(len(wrong))
    return any(all(a == b for a, b in zip(written, wrong[start:])) for start in starts)


def _making(calls: list[Call], wrong: tuple[Difference, ...]) -> Weights:
    """The calls behind the innermost records that came out wrong: the rest follows from those."""
    makers = {id(call.result): call for call in _all(calls)}
    made = [[makers[id(o)] for o in each.owners if id(o) in makers] for each in wrong]
    deepest = max(map(len, made))
    weights: Weights = {}
    for maker in [chain[-1] for chain in made if len(chain) == deepest and chain]:
        steps = [call for call in maker.calls if not attrs.has(type(call.result))]
        weights |= _evenly(steps, INSIDE if maker.rules else DIRECT)
        sources = [s for s in steps if s.rules and any(s.result is w.expected != () for w in wrong)]
        weights |= dict.fromkeys(sources, DIRECT) | {maker: INSIDE if sources else DIRECT}
    # Of two rules that fit alike, the inner one is the more particular.
    outer = {call for call in weights if any(inner.rules for inner in _all(call.calls))}
    return {
        call: weight * (_FURTHER_OUT if call in outer else 1) for call, weight in weights.items()
    }


def _all(calls: Iterable[Call]) -> Iterator[Call]:
    return (inner for call in calls for inner in call.walk())


def _evenly(calls: Iterable[Call], weight: float) -> Weights:
    return dict.fromkeys(_all(calls), weight)


def _observations(codec: Codec, weights: Weights) -> dict[Observation, float]:
    observed: dict[Observation, float] = {}
    for call, weight in weights.items():
        if call.rules:
            result = "a seat" if type(call.result) is int else gist(call.result)
            ran = Observation(call.function, result)
            found = [(Observation(call.function), 1.0), (ran, 1.0)]
            found += [(ran._replace(detail=each), share) for each, share in _details(codec, call)]
            for each, share in found:
                observed[each] = max(weight * share, observed.get(each, 0))
    return observed


def _details(codec: Codec, call: Call) -> Iterator[tuple[Any, float]]:
    """What marks out one run of a function, and how far that is the function's own doing."""
    for fact in facts(call, codec.game):
        # An amount that it is handed was worked out by its caller.
        yield fact, INSIDE if fact.is_amount else 1.0
    for inner in call.calls:
        yield (inner.function, gist(inner.result)), AROUND if inner.rules else 1.0
    for inner in _all(call.calls):
        if _before(inner) is not None:
            amounts = (Fact((name,), gist(value)) for name, value in inner.arguments.items())
            yield from (((inner.function, fact), 1.0) for fact in amounts if fact.is_amount)
