"""Asking z3. This is the only module that imports it."""

from typing import Literal

import z3
from attrs import frozen

from rulespec.symbolic.models import Model
from rulespec.symbolic.smtlib import variable_named
from rulespec.symbolic.terms import TooLarge

MOST_MEGABYTES = 900


@frozen
class Answer:
    verdict: Literal["sat", "unsat", "unknown"]
    model: Model


def version() -> str:
    return f"z3 {z3.get_version_string()}"


def solve(script: str, effort: int) -> Answer:
    context = z3.Context()
    solver = z3.SimpleSolver(ctx=context)
    solver.set(rlimit=effort, random_seed=0, ctrl_c=False, auto_config=False, relevancy=0)
    # The older simplex: the sums here are short, and it is several times quicker on them.
    solver.set("arith.solver", 2)
    solver.set("arith.propagate_eqs", False)
    solver.set(max_memory=MOST_MEGABYTES)
    solver.from_string(script)
    verdict = _check(solver)
    if verdict != z3.sat:
        return Answer("unsat" if verdict == z3.unsat else "unknown", Model({}))
    model = solver.model()
    values = {name: model[x] for x in model.decls() if (name := variable_named(x.name()))}
    assignment = {k: z3.is_true(v) if z3.is_bool(v) else v.as_long() for k, v in values.items()}
    return Answer("sat", Model(assignment))


def _check(solver: z3.Solver) -> z3.CheckSatResult:
    """z3 reports a lack of memory either as an error or as its reason for giving up."""
    try:
        verdict = solver.check()
        if verdict != z3.unknown or "mem" not in solver.reason_unknown():
            return verdict
    except z3.Z3Exception as error:
        if "memory" not in str(error):
            raise
    raise TooLarge(f"z3 outgrew its limit of {MOST_MEGABYTES:,} MB")
