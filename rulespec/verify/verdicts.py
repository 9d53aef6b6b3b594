"""From what the tasks found to a theorem's status."""

import ast
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from types import FunctionType
from typing import Any, cast

from attrs import asdict, evolve

from rulespec.core.source import definition
from rulespec.symbolic.values import Unsupported
from rulespec.verify.claims.declaring import Theorem, words_of
from rulespec.verify.proving.obligations import Obligation, obligations
from rulespec.verify.proving.support import assumptions, lemmas, own_parts
from rulespec.verify.results import Result
from rulespec.verify.settings import Settings
from rulespec.verify.tasks import Done, Example, Task

FAULT = (
    "FAULT IN THE PROVER: z3 found no counterexample, but CPython finds the claim false. "
    "Please report this to rulespec, with the claim"
)

Evidence = Mapping[Task, Done]


def seconds(done: Evidence) -> float:
    return round(sum(each.seconds for each in done.values()), 2)


def _result(theorem: Theorem, done: Evidence, **details: Any) -> Result:
    return Result(
        name=theorem.name,
        seconds=seconds(done),
        game=theorem.game,
        claim=theorem.declared.text,
        house_rules=str(theorem.of.house_rules) if theorem.of.house_rules else None,
        **{"status": "unknown", "limits": theorem.limits, **details},
    )


def refused(theorem: Theorem, why: str) -> Result:
    return _result(theorem, {}, reason=f"refused: {why}")


def by_search(theorem: Theorem, found: dict[str, Any], done: Evidence) -> Result:
    """For what only a game can settle."""
    cached = all(each.is_cached for each in done.values())
    details = {"solver": _solver() if theorem.plan else None, "cached": cached, **found}
    return _result(theorem, done, premises=tuple(own_premises(theorem)), **details)


def by_game(theorem: Theorem, game: Example, done: Evidence) -> Result:
    cached = any(each.found is game and each.is_cached for each in done.values())
    result = _result(theorem, done, records=game.records, rules=game.rules, cached=cached)
    if theorem.kind == "question":
        return evolve(result, status="witnessed", reason="it can happen")
    found = {"reason": "a legal game breaks it", "counterexample": game.counterexample}
    return evolve(result, status="failed", is_false=True, **found)  # type: ignore[arg-type]


def contradicted(result: Result, example: Example) -> Result:
    shown = asdict(example, recurse=False)
    return evolve(result, status="failed", reason=FAULT, is_false=True, cached=False, **shown)


def with_no_game(theorem: Theorem, result: Result, settings: Settings) -> Result:
    if result.failure == "false":
        return result
    reason = f"{result.reason}; a game from the deal was {settings.not_found}"
    status = "unknown" if theorem.kind == "question" else result.status
    return evolve(result, status=status, reason=reason)


def with_notes(theorem: Theorem, result: Result, settings: Settings) -> Result:
    if result.failure == "false" and result.records and theorem.kind == "question":
        found = {"status": "witnessed", "reason": "it can happen", "counterexample": None}
        return evolve(result, is_false=False, assumes=(), premises=(), **found)  # type: ignore[arg-type]
    if not result.ok:
        return result
    notes = ["it cannot happen" if theorem.kind == "question" else None, settings.not_narrowed]
    return evolve(result, reason="; ".join(filter(None, notes)) or None)


def with_bound(
    theorem: Theorem,
    found: Result,
    proof: Result | None,
    bound: int | None,
    done: Evidence,
    why_not: str | None = None,
) -> Result:
    """The best game of a highest or a lowest, with the bound that was proved if one was."""
    if found.best is None:
        return found
    best = f"the {theorem.kind} found is {found.best}"
    if proof is None:
        why = f": {why_not}" if why_not else ""
        return evolve(found, seconds=seconds(done), reason=f"{best}, and no bound is proved{why}")
    reason = f"the {theorem.kind} is exactly {bound}: a game reaches it, and none can pass it"
    if bound != found.best:
        reason = f"{best}, and it is proved that none passes {bound}"
    return evolve(
        proof,
        status=found.status,
        seconds=seconds(done),
        reason=reason,
        limits=found.limits,
        rules=tuple(sorted({*proof.rules, *found.rules})),
        records=found.records,
        best=found.best,
        bound=bound,
    )


def by_cases(
    theorem: Theorem, cases: Evidence, inherited: Sequence[Result], unproved: Sequence[str]
) -> Result:
    found = {task: each.found for task, each in cases.items()}
    assumed = [each.name for each in assumptions(theorem)] + [each.name for each in inherited]
    brought = (f"Brought in, {each.name}: {each.claim}" for each in inherited)
    return _result(
        theorem,
        cases,
        assumes=tuple(dict.fromkeys(assumed)),
        inherited=tuple(each.name for each in inherited),
        premises=tuple(dict.fromkeys([*_premises(theorem), *brought])),
        solver=_solver(),
        rules=tuple(sorted({rule for each in found.values() for rule in each.rules})),
        obligations=len(cases),
        cached=all(each.is_cached for each in cases.values()),
        **_status(theorem, found, unproved),
    )


def _solver() -> str:
    from rulespec.symbolic.solver import version

    return version()


def _status(theorem: Theorem, cases: Mapping[Task, Any], unproved: Sequence[str]) -> dict[str, Any]:
    owners = {each.name: each for each in (*lemmas(theorem), theorem)}

    def obligation(task: Task) -> Obligation:
        return obligations(owners[task.owner])[task.obligation]

    def those(verdict: str) -> list[Task]:
        return [task for task in own_first if cases[task].verdict == verdict]

    def failure(task: Task, reason: str, is_false: bool = False) -> dict[str, Any]:
        shown = cases[task].counterexample
        return {"status": "failed", "reason": reason, "counterexample": shown, "is_false": is_false}

    own_first = sorted(cases, key=lambda task: task.owner != theorem.name)
    for task in those("fails"):
        is_answer = theorem.kind != "question" or not cases[task].counterexample.raised
        if task.owner == theorem.name and cases[task].record and is_answer and not theorem.ghost:
            found = failure(task, "a legal game breaks it, at the deal", is_false=True)
            return found | {"records": (cases[task].record,)}
        if task.owner == theorem.name:
            is_played = obligation(task).unknowns.keys() & {"the state", "the setup"}
            return failure(task, obligation(task).failure, is_false=not is_played)
        if task.owner in own_parts(theorem):
            return failure(task, f"its lemma {task.owner} is false: {owners[task.owner].text}")
    if unproved := [*unproved, *dict.fromkeys(task.owner for task in those("fails"))]:
        return {"reason": f"it rests on what is not proved: {', '.join(unproved)}"}
    for task in those("unknown"):
        where = f"{task.owner}, {obligation(task).label}, {task.pins}"
        return {"reason": f"{cases[task].reason} ({where})"}
    for task in those("contradicted"):
        return failure(task, FAULT, is_false=True)
    shown = {obligation(task) for task in those("holds")}
    passed = Counter(map(obligation, cases))
    for owner in (theorem, *lemmas(theorem)):
        is_direct = any(each.role == "instead" for each in obligations(owner) if each in passed)
        for each in obligations(owner):
            if each.role == ("induction" if is_direct else "instead"):
                continue
            assert passed[each] == len(each.cases()), "a proof needs every case"
            if each not in shown:
                reason = f"nothing satisfies its premises ({owner.name}, {each.label})"
                return {"status": "failed", "reason": reason}
    return {"status": "proved"}


def _premises(theorem: Theorem) -> Iterator[str]:
    """The invariants assumed and the lemmas used, in words, and the claim's own premises."""
    yield from (f"{each.name}: {words_of(each.claim)}" for each in assumptions(theorem))
    yield from (f"Lemma, proved with it: {each.text}" for each in lemmas(theorem))
    yield from own_premises(theorem.declared)


def own_premises(theorem: Theorem) -> Iterator[str]:
    for claim in (theorem.claim, *theorem.also, *filter(None, [theorem.plan])):
        try:
            nodes = ast.walk(definition(cast(FunctionType, claim)))
        except Unsupported:
            continue
        for node in nodes:
            match node:
                case ast.Call(ast.Name("assume"), [premise]):
                    yield f"In {claim.__name__}: {ast.unparse(premise)}"
