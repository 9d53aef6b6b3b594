"""Asking z3. This is the only module that imports it."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Literal

import z3
from attrs import field, frozen

from rulespec.symbolic import terms
from rulespec.symbolic.models import Model
from rulespec.symbolic.smtlib import numeral, symbol_of, variable_named
from rulespec.symbolic.terms import TooLarge

MOST_MEGABYTES = 1_600
"""For the process. z3 may have what the terms leave of it."""
_MEGABYTES_IN_USE, _TERMS_A_MEGABYTE = 150, 1_250


@frozen
class Answer:
    verdict: Literal["sat", "unsat", "unknown"]
    model: Model = field(factory=lambda: Model({}))
    core: frozenset[str] = frozenset()
    """For `unsat`, those of the variables taken to be true that it rests on."""
    effort: int = 0


def version() -> str:
    return f"z3 {z3.get_version_string()}"


def solve(script: str, effort: int, true: Sequence[str] = ()) -> Answer:
    """`true` names Boolean variables that are taken to be so."""
    key = sha256(script.encode()).digest(), effort, *true
    if key not in _answers:
        _answers[key] = _solve(script, effort, true)
    answer: Answer = _answers[key]
    return answer


_answers = terms.table()
"""Many cases of a move ask the same of one of its steps."""


def values_of(script: str, names: Sequence[str], most: int, effort: int) -> list[tuple[int, ...]]:
    """Values that these integer variables can have together. There may be others."""
    solver = _loaded(script, effort)
    symbols = [symbol_of(name) for name in names]
    variables = [z3.Int(each, solver.ctx) for each in symbols]
    found: list[tuple[int, ...]] = []
    while len(found) < most and _check(solver, []) == z3.sat:
        model = solver.model()
        found.append(tuple(model.eval(each, True).as_long() for each in variables))
        ends = zip(symbols, map(numeral, found[-1]))
        is_other = " ".join(f"(< |{each}| {value}) (> |{each}| {value})" for each, value in ends)
        solver.from_string(f"(assert (or {is_other}))")
    return sorted(found)


def _loaded(script: str, effort: int) -> z3.Solver:
    solver = z3.SimpleSolver(ctx=z3.Context())
    solver.set(rlimit=effort, random_seed=0, ctrl_c=False, auto_config=False, relevancy=0)
    # The older simplex: the sums here are short, and it is several times quicker on them.
    solver.set("arith.solver", 2)
    solver.set("arith.propagate_eqs", False)
    # Most questions are large and easy: these save about a sixth of the time over the catalogue.
    solver.set(propagate_values=False, case_split=0, restart_strategy=0, restart_factor=2.0)
    room = MOST_MEGABYTES - _MEGABYTES_IN_USE - terms.count() // _TERMS_A_MEGABYTE
    solver.set(max_memory=max(room, 1))
    solver.from_string(script)
    return solver


def _solve(script: str, effort: int, true: Sequence[str]) -> Answer:
    solver = _loaded(script, effort)
    verdict = _check(solver, [z3.Bool(symbol_of(name), solver.ctx) for name in true])
    spent = solver.statistics().get_key_value("rlimit count")
    if verdict == z3.unsat:
        core = frozenset(str(variable_named(each.decl().name())) for each in solver.unsat_core())
        return Answer("unsat", core=core, effort=spent)
    if verdict != z3.sat:
        return Answer("unknown", effort=spent)
    model = solver.model()
    values = {name: model[x] for x in model.decls() if (name := variable_named(x.name()))}
    assignment = {k: z3.is_true(v) if z3.is_bool(v) else v.as_long() for k, v in values.items()}
    return Answer("sat", Model(assignment), effort=spent)


def _check(solver: z3.Solver, true: list[z3.BoolRef]) -> z3.CheckSatResult:
    """z3 reports a lack of memory either as an error or as its reason for giving up."""
    try:
        verdict = solver.check(*true)
        if verdict != z3.unknown or "mem" not in solver.reason_unknown():
            return verdict
    except z3.Z3Exception as error:
        if "memory" not in str(error):
            raise
    raise TooLarge(f"z3 outgrew the process's limit of {MOST_MEGABYTES:,} MB")
