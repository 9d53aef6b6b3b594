"""From what the tasks found to a theorem's status."""

import ast
import inspect
from collections.abc import Iterator, Mapping
from textwrap import dedent
from typing import Any

from attrs import evolve

from rulespec.verify.claims import Theorem, words_of
from rulespec.verify.obligations import assumptions, lemmas, obligations, own_parts
from rulespec.verify.results import Result
from rulespec.verify.settings import Settings
from rulespec.verify.tasks import Task


def verdict(
    theorem: Theorem,
    done: Mapping[Task, tuple[Any, float]],
    theorems: Mapping[str, Theorem],
    unproved: list[str],
    settings: Settings,
) -> Result:
    from rulespec.symbolic.solver import version

    result = Result(
        name=theorem.name,
        status="unknown",
        seconds=round(sum(seconds for _, seconds in done.values()), 2),
        game=theorem.game,
        claim=theorem.text,
        limits=theorem.limits,
        assumes=tuple(dict.fromkeys(each.name for each in assumptions(theorem))),
        premises=tuple(dict.fromkeys(_premises(theorem))),
        solver=version() if theorem.plan or obligations(theorem) else None,
    )
    search = Task(theorem.name)
    if theorem.kind in ("witness", "refuted"):
        return evolve(result, **done[search][0])

    cases = {task: found for task, (found, _) in done.items() if task != search}
    rules = {rule for finding in cases.values() for rule in finding.rules}
    result = evolve(result, rules=tuple(sorted(rules)), obligations=len(cases))
    is_question = theorem.kind == "question"
    if is_question and done[search][0]:
        found: dict[str, Any] = {
            "status": "witnessed",
            "reason": "it can happen",
            "records": done[search][0][:1],
        }
        return evolve(result, assumes=(), premises=(), **found)
    result = evolve(result, **_by_proof(theorem, cases, theorems, unproved))
    if result.ok and is_question:
        return evolve(result, reason="it cannot happen")
    if search not in done:
        return result
    if done[search][0]:
        record, last_move = done[search][0]
        # The game's own last move is reachable, so it is the better one to show.
        reason = "a legal game breaks it"
        if result.counterexample:
            reason = f"z3 found a counterexample, and {reason}"
        return evolve(
            result, status="failed", reason=reason, counterexample=last_move, records=(record,)
        )
    reason = f"{result.reason}; a game from the deal was {settings.not_found}"
    return evolve(result, status="unknown" if is_question else result.status, reason=reason)


def _by_proof(
    theorem: Theorem,
    cases: Mapping[Task, Any],
    theorems: Mapping[str, Theorem],
    unproved: list[str],
) -> dict[str, Any]:
    def label(task: Task) -> str:
        return obligations(theorems[task.owner])[task.obligation or 0].label

    own_first = sorted(cases, key=lambda task: task.owner != theorem.name)
    failed = [task for task in own_first if cases[task].verdict == "fails"]
    for task in failed:
        if task.owner in own_parts(theorem):
            reason = _FAILURES.get(
                label(task), "false of these arguments, which play may not reach"
            )
            if task.owner != theorem.name:
                reason = f"its lemma {task.owner} is false: {theorems[task.owner].text}"
            counterexample = cases[task].counterexample
            return {"status": "failed", "reason": reason, "counterexample": counterexample}
    if unproved := [*unproved, *dict.fromkeys(task.owner for task in failed)]:
        return {"reason": f"it rests on what is not proved: {', '.join(unproved)}"}
    for task in own_first:
        if cases[task].verdict == "unknown":
            return {"reason": f"{cases[task].reason} ({task.owner}, {label(task)}, {task.pins})"}
        siblings = (t for t in cases if (t.owner, t.obligation) == (task.owner, task.obligation))
        if not any(cases[each].verdict in ("holds", "unknown") for each in siblings):
            reason = f"nothing satisfies its premises ({task.owner}, {label(task)})"
            return {"status": "failed", "reason": reason}
    return {"status": "proved"}


_FAILURES = {
    "deal": "not inductive: it fails at the deal",
    "move": "not inductive: here is the position, which play may not reach",
}


def _premises(theorem: Theorem) -> Iterator[str]:
    """The invariants assumed and the lemmas used, in words, and the claim's own premises."""
    yield from (f"{each.name}: {words_of(each.claim)}" for each in assumptions(theorem))
    yield from (f"Lemma, proved with it: {each.text}" for each in lemmas(theorem))
    for claim in (theorem.claim, *theorem.also, *filter(None, [theorem.plan])):
        try:
            nodes = ast.walk(ast.parse(dedent(inspect.getsource(claim))))
        except (OSError, SyntaxError):
            continue
        for node in nodes:
            match node:
                case ast.Call(ast.Name("assume"), [premise]):
                    yield f"In {claim.__name__}: {ast.unparse(premise)}"
