"""Whether an answer agrees with the expected one and, if not, how."""

from collections import Counter
from typing import Any, Literal

from attrs import evolve, field, frozen

from rulespec.core.words import seat_name
from rulespec.porting.codec.differences import Difference, differences
from rulespec.porting.codec.json_values import Misfit, brief, canonical, misfit
from rulespec.porting.protocol.following import STEPS
from rulespec.porting.protocol.messages import Question, read_answer
from rulespec.porting.protocol.operations import Values

Kind = Literal["accepts", "refuses", "cites", "differs", "lists", "counts", "malformed", "error"]

_MOST_SHOWN = 6


@frozen
class Disagreement:
    """`extra` and `missing` are moves; for `counts`, `extra` is those with a wrong count."""

    kind: Kind
    lines: tuple[str, ...]
    differences: tuple[Difference, ...] = ()
    extra: tuple[Any, ...] = ()
    missing: tuple[Any, ...] = ()
    cited: tuple[str, ...] = ()
    misfit: Misfit | None = field(default=None, eq=False)
    step: int | None = field(default=None, eq=False)
    """In a game that was followed, the index of the first step that differs."""


Judged = tuple[Values | None, Disagreement | None]
"""An answer as it was read, if it could be, and how it is wrong, if it is."""


def malformed(fault: Misfit) -> Disagreement:
    return Disagreement("malformed", (fault.message,), misfit=fault)


def judge(question: Question, expected: Values, expect: Any, answer: Any) -> Judged:
    """Hold an answer in JSON to the reference's, which is `expected` and, in JSON, `expect`."""
    operation = question.operation
    found, wrong = _judge(question, expected, expect, answer, operation.gives, operation.may_refuse)
    if wrong or found is None or found is expected or "answers" not in found:
        return found, wrong
    steps, answers, read = question.given["steps"], found["answers"], []
    for index, (step, said) in enumerate(zip(steps, answers)):
        right, written = expected["answers"][index], expect["answers"][index]
        one, wrong = _judge(question, right, written, said, STEPS[step.op][1], step.op == "move")
        read += [] if one is None else [one]
        if wrong:
            return {"answers": read}, evolve(wrong, step=index)
    if len(answers) != len(steps):
        fault = f"has {len(answers)} items, but there are {len(steps)} steps"
        return None, malformed(misfit("answers", fault))
    return {"answers": read}, None


def _judge(
    question: Question,
    expected: Values,
    expect: Any,
    answer: Any,
    key: str | None,
    may_refuse: bool,
) -> Judged:
    # Comparing texts takes a tenth of the time of reading the answer.
    if answer == expect and canonical(answer) == canonical(expect):
        return expected, None
    if type(answer) is dict and "error" in answer:
        if (error := answer["error"]) is not None:
            line = f"the port answers with the error {brief(error, 500)}"
            return None, Disagreement("error", (line,))
        answer = {name: value for name, value in answer.items() if name != "error"}
    try:
        found = read_answer(question.codec, answer, key, may_refuse)
    except Misfit as fault:
        return None, malformed(fault)
    return found, disagreement(question, expected, found)


def disagreement(question: Question, expected: Values, found: Values) -> Disagreement | None:
    if "refused" in expected or "refused" in found:
        return _on_refusal(expected.get("refused"), found.get("refused"))
    key = next(iter(expected), None)
    if key is None or key == "answers":
        return None
    if key == "moves":
        return _on_moves(expected[key], found[key])
    if key == "counts":
        return _on_moves([*expected[key]], [*found[key]]) or _on_counts(expected[key], found[key])
    if expected[key] == found[key]:
        return None
    if key == "to_move":
        right, said = (" and ".join(map(seat_name, v[key])) or "nobody" for v in (expected, found))
        return Disagreement("differs", (f"to move: expected {right}, found {said}",))
    codec = question.codec
    differing = tuple(differences(codec, codec.types[key], expected[key], found[key]))
    lines = [each.line(codec, key) for each in differing[:_MOST_SHOWN]]
    if more := differing[_MOST_SHOWN:]:
        lines.append(f"and {len(more)} more differences")
    return Disagreement("differs", tuple(lines), differing) if differing else None


def _on_refusal(broken: list[str] | None, cited: list[str] | None) -> Disagreement | None:
    if cited is None:
        return Disagreement("accepts", (f"the port accepts it, but it breaks {_all(broken)}",))
    citing = f", citing {_all(cited)}" if cited else ""
    if broken is None:
        line = f"the port refuses it{citing}, but it is legal"
        return Disagreement("refuses", (line,), cited=tuple(cited))
    if wrong := tuple(id for id in cited if id not in broken):
        line = f"the port rightly refuses it{citing}, but what it breaks is {_all(broken)}"
        return Disagreement("cites", (line,), cited=wrong)
    return None


def _on_moves(legal: list[Any], listed: list[Any]) -> Disagreement | None:
    extra = tuple(sorted(set(listed) - set(legal), key=str))
    missing = tuple(sorted(set(legal) - set(listed), key=str))
    lines = [f"the port lists what is illegal: {_all(extra)}"] if extra else []
    lines += [f"the port leaves out what is legal: {_all(missing)}"] if missing else []
    if lines:
        return Disagreement("lists", tuple(lines), extra=extra, missing=missing)
    if twice := [move for move, times in Counter(listed).items() if times > 1]:
        return malformed(misfit("moves", f"lists a move more than once: {_all(twice)}"))
    return None


def _on_counts(expected: dict[Any, int], found: dict[Any, int]) -> Disagreement | None:
    wrong = tuple(move for move in expected if expected[move] != found[move])
    lines = tuple(f"counts[{m}]: expected {expected[m]}, found {found[m]}" for m in wrong)
    return Disagreement("counts", lines[:_MOST_SHOWN], extra=wrong) if wrong else None


def _all(items: Any) -> str:
    shown = ", ".join(brief(str(item), 80)[1:].removesuffix('"') for item in items[:_MOST_SHOWN])
    return shown + (f" and {len(items) - _MOST_SHOWN} more" if items[_MOST_SHOWN:] else "")
