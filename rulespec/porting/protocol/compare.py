"""Whether an answer agrees with the expected one and, if not, how."""

from collections import Counter
from typing import Any, Literal

from attrs import field, frozen

from rulespec.porting.codec.differences import Difference, differences
from rulespec.porting.codec.json_values import Misfit, brief, misfit
from rulespec.porting.protocol.messages import Question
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


def malformed(fault: Misfit) -> Disagreement:
    return Disagreement("malformed", (fault.message,), misfit=fault)


def disagreement(question: Question, expected: Values, found: Values) -> Disagreement | None:
    if "refused" in expected or "refused" in found:
        return _on_refusal(expected.get("refused"), found.get("refused"))
    (key,) = expected
    if key == "moves":
        return _on_moves(expected[key], found[key])
    if key == "counts":
        return _on_moves([*expected[key]], [*found[key]]) or _on_counts(expected[key], found[key])
    if expected[key] == found[key]:
        return None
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
