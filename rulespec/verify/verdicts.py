"""From what the tasks found to a theorem's status."""

import ast
from collections.abc import Iterator, Mapping
from types import FunctionType
from typing import Any, cast

from attrs import asdict, evolve

from rulespec.core.source import definition
from rulespec.symbolic.values import Unsupported
from rulespec.verify.claims.declaring import Theorem, words_of
from rulespec.verify.proving.obligations import (
    Obligation,
    assumptions,
    lemmas,
    obligations,
    own_parts,
)
from rulespec.verify.results import Result
from rulespec.verify.settings import Settings
from rulespec.verify.tasks import Done, Task

FAULT = (
    "FAULT IN THE PROVER: z3 found no counterexample, but CPython finds the claim false. "
    "Please report this to rulespec, with the claim"
)


def _unsettled(theorem: Theorem, **details: Any) -> Result:
    details["house_rules"] = theorem.of.house_rules and str(theorem.of.house_rules)
    return Result(
        name=theorem.name, status="unknown", game=theorem.game, claim=theorem.text, **details
    )


def refused(theorem: Theorem, why: str) -> Result:
    return _unsettled(theorem, seconds=0, reason=f"refused: {why}")


def verdict(
    theorem: Theorem,
    done: Mapping[Task, Done],
    theorems: Mapping[str, Theorem],
    unproved: list[str],
    settings: Settings,
) -> Result:
    from rulespec.symbolic.solver import version

    settings = settings.for_claim(theorem)
    result = _unsettled(
        theorem,
        seconds=round(sum(each.seconds for each in done.values()), 2),
        limits=theorem.limits,
        assumes=tuple(dict.fromkeys(each.name for each in assumptions(theorem))),
        premises=tuple(dict.fromkeys(_premises(theorem))),
        solver=version() if theorem.plan or obligations(theorem) else None,
    )
    search, sample = (done.get(Task(theorem.name, job)) for job in ("search", "sample"))
    game: Any = search and search.found
    if theorem.kind in ("witness", "refuted"):
        return evolve(result, **game)

    cases = {task: each.found for task, each in done.items() if task.job == "case"}
    rules = {rule for finding in cases.values() for rule in finding.rules}
    result = evolve(result, rules=tuple(sorted(rules)), obligations=len(cases))
    is_question = theorem.kind == "question"
    if is_question and game:
        found: dict[str, Any] = {"reason": "it can happen", "records": game.records}
        return evolve(result, status="witnessed", assumes=(), premises=(), **found)
    result = evolve(result, **_by_proof(theorem, cases, theorems, unproved))
    if sample and sample.found:
        return evolve(result, status="failed", reason=FAULT, **asdict(sample.found, recurse=False))
    if result.ok and not game:
        notes = ["it cannot happen" if is_question else None, settings.not_narrowed]
        return evolve(result, reason="; ".join(filter(None, notes)) or None)
    if search is None or result.reason is FAULT:
        return result
    if game:
        # The game's own last move is reachable, so it is the better one to show.
        reason = "a legal game breaks it"
        if result.counterexample:
            reason = f"z3 found a counterexample, and {reason}"
        return evolve(result, status="failed", reason=reason, **asdict(game, recurse=False))
    reason = f"{result.reason}; a game from the deal was {settings.not_found}"
    return evolve(result, status="unknown" if is_question else result.status, reason=reason)


def _by_proof(
    theorem: Theorem,
    cases: Mapping[Task, Any],
    theorems: Mapping[str, Theorem],
    unproved: list[str],
) -> dict[str, Any]:
    def obligation(task: Task) -> Obligation:
        return obligations(theorems[task.owner])[task.obligation]

    def those(verdict: str) -> list[Task]:
        return [task for task in own_first if cases[task].verdict == verdict]

    def failure(task: Task, reason: str) -> dict[str, Any]:
        return {"status": "failed", "reason": reason, "counterexample": cases[task].counterexample}

    own_first = sorted(cases, key=lambda task: task.owner != theorem.name)
    for task in those("fails"):
        if task.owner == theorem.name:
            return failure(task, obligation(task).failure)
        if task.owner in own_parts(theorem):
            return failure(task, f"its lemma {task.owner} is false: {theorems[task.owner].text}")
    if unproved := [*unproved, *dict.fromkeys(task.owner for task in those("fails"))]:
        return {"reason": f"it rests on what is not proved: {', '.join(unproved)}"}
    for task in those("unknown"):
        where = f"{task.owner}, {obligation(task).label}, {task.pins}"
        return {"reason": f"{cases[task].reason} ({where})"}
    for task in those("contradicted"):
        return failure(task, FAULT)
    shown = {(task.owner, task.obligation) for task in those("holds")}
    for owner in (theorem, *lemmas(theorem)):
        for index, each in enumerate(obligations(owner)):
            if (owner.name, index) not in shown:
                reason = f"nothing satisfies its premises ({owner.name}, {each.label})"
                return {"status": "failed", "reason": reason}
    return {"status": "proved"}


def _premises(theorem: Theorem) -> Iterator[str]:
    """The invariants assumed and the lemmas used, in words, and the claim's own premises."""
    yield from (f"{each.name}: {words_of(each.claim)}" for each in assumptions(theorem))
    yield from (f"Lemma, proved with it: {each.text}" for each in lemmas(theorem))
    for claim in (theorem.claim, *theorem.also, *filter(None, [theorem.plan])):
        try:
            nodes = ast.walk(definition(cast(FunctionType, claim)))
        except Unsupported:
            continue
        for node in nodes:
            match node:
                case ast.Call(ast.Name("assume"), [premise]):
                    yield f"In {claim.__name__}: {ast.unparse(premise)}"
