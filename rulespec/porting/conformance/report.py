"""A run as text for people, as JSON and as JUnit XML."""

from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from textwrap import fill, indent
from typing import Any

from rulespec.core.bounds import field_of_type, per_seat_field
from rulespec.core.rules import Rule
from rulespec.core.words import seat_name
from rulespec.files.junit import JUnitCase, junit_xml
from rulespec.porting.codec.game_codec import FORMAT
from rulespec.porting.codec.json_values import brief
from rulespec.porting.conformance.blame.grouping import Group, mistake_in
from rulespec.porting.conformance.client import Failure
from rulespec.porting.conformance.hidden import hidden_facts
from rulespec.porting.conformance.run import ConformanceRun
from rulespec.porting.protocol.following import retold
from rulespec.porting.protocol.messages import Question, write_values

NOTHING = "Nothing passed, so nothing was shown to work."


def as_text(run: ConformanceRun) -> str:
    parts = [_group(number, group) for number, group in enumerate(run.groups, start=1)]
    if run.fault:
        parts.append(_fault(run))
    return "\n\n".join([*parts, "\n".join(_summary(run))])


def _group(number: int, group: Group) -> str:
    counts = Counter(failure.verdict.question.op for failure in group.failures)
    tally = ", ".join(f"{count} {op}" for op, count in counts.items())
    lines = [_wording(group.rule)] if group.rule else []
    lines += [fill(str(group.confinement), 96)] if group.confinement else []
    lines += [fill(str(mixup), 96) for mixup in group.mixups]
    lines += [fill(f"See also {rule.id}: {rule.text}", 96) for rule in group.related]
    lines += ["", _failure(group.example, in_full=True)]
    heading = f"{group.rule.id}: {group.title}" if group.rule else group.title
    return f"{number}. {heading} ({tally})\n" + indent("\n".join(lines), "   ")


def _wording(rule: Rule) -> str:
    return fill(f"{rule.text} ({rule.standing})", 96)


def _failure(failure: Failure, in_full: bool = False) -> str:
    vector, cause = failure.verdict.vector, failure.cause
    assert cause.wrong is not None
    narrowed = "" if cause is failure.verdict else f", narrowed to one {cause.question.op}"
    sources = f" ({', '.join(vector.sources[:2])})" if vector.sources else ""
    lines = [*_asked(cause.question, _unseen(failure) if in_full else ()), *cause.wrong.lines]
    if failure.played and (steps := failure.played.question.given["steps"]):
        lines.append(fill(f"Steps from the set-up: {retold(steps)}", 92))
    return f"Vector {vector.id}{sources}{narrowed}:\n" + indent("\n".join(lines), "  ")


def _unseen(failure: Failure) -> list[str]:
    """What a failure may hang on, and the text of its position leaves out."""
    question = failure.cause.question
    game, lines = question.codec.game, list(hidden_facts(mistake_in(failure)))
    edition = question.position and game.edition_of(question.position)
    if game.editions and edition and edition != question.codec.porting.edition:
        notice = game.editions.notice(edition)
        lines += [x for x in game.editions.describe(edition).splitlines() if x != notice]
    return lines


def _asked(question: Question, unseen: Sequence[str] = ()) -> Iterator[str]:
    game, given = question.codec.game, question.given
    if "state" in given:
        yield game.describe(given["state"])
    if "setup" in given:
        if notice := game.notice(given["setup"]):
            yield notice
        for key, value in question.request["setup"].items():
            if key == per_seat_field(game.setup_type):
                for seat, part in enumerate(value):
                    size = f", {len(part)} items" if type(part) is list else ""
                    yield f"{key} of {seat_name(seat)}{size}: {brief(part, 200)}"
            elif key != field_of_type(given["setup"], game.edition_type):
                yield f"{key}: {brief(value, 200)}"
    if unseen:
        yield "Not shown above:"
        yield from (f"  {line}" for line in unseen)
    for number, outcome in enumerate(given.get("outcomes", ()), start=1):
        yield f"Game {number}: scores {' '.join(map(str, outcome.scores))}"
    if "move" in given:
        yield f"Move: {given['move']}"
    if "moves" in given:
        yield f"Moves: {'; '.join(map(str, given['moves'])) or 'none'}"
    if "seat" in given:
        yield f"Seen by {seat_name(given['seat'])}"
    if "depth" in given:
        yield f"Counted to depth {given['depth']}"


def _fault(run: ConformanceRun) -> str:
    if run.fault_on is None:
        return f"The run stopped at hello. {run.fault}"
    asked = indent("\n".join(_asked(run.fault_on)), "  ")
    return f"The run stopped at {run.fault_on.id}:\n{asked}\n{run.fault}"


def _summary(run: ConformanceRun) -> Iterator[str]:
    for lack, count in Counter(lack for _, lack in run.skipped).items():
        yield f"Skipped {count:,} vector{'s' * (count > 1)}: the port does not declare {lack}."
    if uncited := sum(each.found == {"refused": []} for each in run.passed):
        yield f"{uncited:,} refusals were right but cited no rule."
    if run.fixed:
        ids = ", ".join(each.vector.id for each in run.fixed[:5]) + ", ..." * bool(run.fixed[5:])
        yield f"{len(run.fixed):,} known failures now pass and can be removed: {ids}"
    if run.games:
        ending = "one disagreement" if run.discovery else "no disagreement"
        asked = f"{run.questions:,} questions"
        yield f"Random games: {run.games}, with {asked} and {ending} (--seed {run.seed})."
    if run.saved:
        yield f"Saved as a vector. Run it again with --vectors {run.saved}"
    if run.unsaved:
        yield f"The vector was not saved: {run.unsaved}"
    yield from (f"Warning: {each}" for each in run.warnings)
    yield from _notices(run)
    if not (run.passed or run.fault or run.failed):
        yield NOTHING
    counts = ", ".join(f"{count:,} {name}" for name, count in _counts(run).items())
    stopped = ", and then the run stopped" if run.fault else ""
    yield f"Tested by rulespec {version('rulespec')}."
    yield f"{run.verdict} {run.subject}: {counts}{stopped}."


def _notices(run: ConformanceRun) -> list[str]:
    failed = [failure.verdict for group in run.groups for failure in group.failures]
    asked = [each.question for each in (*run.passed, *run.known, *failed)]
    asked += [run.fault_on] if run.fault_on else []
    notices = list(dict.fromkeys(filter(None, (question.notice for question in asked))))
    return notices or ([run.house_rules.notice] if run.house_rules else [])


def _counts(run: ConformanceRun) -> dict[str, int]:
    names = ("passed", "failed", "known", "skipped")
    return {name: len(getattr(run, name)) for name in names}


def as_json(run: ConformanceRun) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "port": run.port,
        "rulespec": version("rulespec"),
        "ok": run.ok,
        "verdict": run.verdict,
        "warnings": run.warnings,
        "counts": _counts(run),
        "groups": [_group_json(group) for group in run.groups],
        "skipped": dict(Counter(lack for _, lack in run.skipped)),
        "fixed": [each.vector.id for each in run.fixed],
        "random": {
            "seed": run.seed,
            "games": run.games,
            "questions": run.questions,
            "saved": run.saved,
        },
        "fault": run.fault and {"vector": run.fault_on and run.fault_on.id, "message": run.fault},
        "notices": _notices(run),
        **({"house_rules": str(run.house_rules)} if run.house_rules else {}),
    }


def _group_json(group: Group) -> dict[str, Any]:
    example = group.example
    cause, codec = example.cause, example.cause.question.codec
    assert cause.wrong is not None
    root, confined = cause.question.operation.gives, group.confinement
    return {
        "rule": group.rule and group.rule.id,
        "title": group.title,
        "text": group.rule and group.rule.text,
        "related": [rule.id for rule in group.related],
        "context": confined and {"name": confined.context.name, "words": confined.context.words},
        "options": [
            {"option": m.option, "asked": m.asked, "played": m.played} for m in group.mixups
        ],
        "vectors": [failure.verdict.vector.id for failure in group.failures],
        "example": {
            "vector": example.verdict.vector.id,
            "request": cause.question.request,
            "expected": cause.vector.expect,
            "found": cause.found and write_values(codec, cause.found),
            "differences": [each.parts(codec, root) for each in cause.wrong.differences],
            "message": "\n".join(cause.wrong.lines),
            "hidden": _unseen(example),
            "played": example.played and example.played.question.request,
        },
    }


def as_junit(run: ConformanceRun) -> str:
    def case(question: Question, **result: Any) -> JUnitCase:
        return JUnitCase(question.id, f"{question.codec.game.name}.{question.op}", **result)

    cases = [case(each.question) for each in run.passed]
    for group in run.groups:
        heading = f"{group.rule.id}: {group.rule.text}" if group.rule else group.title
        for failure in group.failures:
            cases.append(case(failure.verdict.question, failure=f"{heading}\n{_failure(failure)}"))
    cases += [case(each.question, skipped="a known failure") for each in run.known]
    cases += [
        case(v.question, skipped=f"the port does not declare {lack}") for v, lack in run.skipped
    ]
    if run.games and not run.discovery and not run.fault:
        cases.append(JUnitCase(f"{run.games} random games", "random"))
    if run.fault or not (run.passed or run.failed):
        cases.append(JUnitCase("the run", "protocol", error=_fault(run) if run.fault else NOTHING))
    told = [
        *_notices(run),
        *run.warnings,
        f"Tested by rulespec {version('rulespec')}: {run.verdict}.",
    ]
    return junit_xml(f"rulespec conform: {run.port}", cases, told)


def as_known_failures(run: ConformanceRun) -> str:
    """All that fails now, by likely rule, as a file for `--known-failures`."""
    lines = ["# Known already", *(each.vector.id for each in run.known)] if run.known else []
    for group in run.groups:
        lines += [f"# {group.rule.id if group.rule else group.title}"]
        lines += [failure.verdict.vector.id for failure in group.failures]
    return "".join(f"{line}\n" for line in lines)
