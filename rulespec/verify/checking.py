"""Settling one case of one obligation."""

import sys
from collections.abc import Iterator
from typing import Any, Literal

from attrs import define, field

from rulespec.core.errors import InvalidInput
from rulespec.core.rules import rules_of
from rulespec.core.shapes import shape_of
from rulespec.symbolic import smtlib, terms
from rulespec.symbolic.inputs import Pins, fits, unknown
from rulespec.symbolic.integers import at_most
from rulespec.symbolic.interpreter import Interpreter
from rulespec.symbolic.models import Model
from rulespec.symbolic.paths import premises_hold
from rulespec.symbolic.premises import Vacuous
from rulespec.symbolic.solver import Answer, solve
from rulespec.symbolic.terms import Bool, all_of, both, implies, negate
from rulespec.verify.claims import Theorem, parameters
from rulespec.verify.obligations import Obligation
from rulespec.verify.results import Counterexample, describe_counterexample


@define
class Finding:
    """`holds` is an `unsat` whose premises CPython has seen to be satisfiable."""

    verdict: Literal["holds", "vacuous", "fails", "unknown"] = "unknown"
    reason: str = ""
    counterexample: Counterexample | None = None
    rules: set[str] = field(factory=set)
    effort: int = 0
    scripts: dict[str, str] = field(factory=dict)


def fresh_interpreter() -> Interpreter:
    terms.reset()
    # Lazily merged values read each other to the depth of a game's every step.
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 20_000))
    return Interpreter()


def rules_entered(interpreter: Interpreter) -> set[str]:
    return {rule.id for function in interpreter.calls for rule in rules_of(function)}


def check(obligation: Obligation, pins: Pins, effort: int, export: bool = False) -> Finding:
    interpreter = fresh_interpreter()
    inputs = {name: unknown(shape, name, pins) for name, shape in obligation.shapes.items()}
    result = interpreter.call(obligation.formula, [*obligation.constants, *inputs.values()])
    facts = all_of(list(_lemma_instances(interpreter, obligation.owner, inputs)))
    finding = Finding(rules=rules_entered(interpreter))

    def ask(name: str, question: Bool, summarised: bool = False) -> Answer:
        script = smtlib.script(question, summarised)
        answer = solve(script, effort)
        finding.effort = max(finding.effort, answer.effort)
        if export:
            finding.scripts[name] = f"(set-info :status {answer.verdict})\n{script}"
        return answer

    def confirm(model: Model) -> tuple[dict[str, Any], bool | Exception]:
        values = {name: model.value(value) for name, value in inputs.items()}
        try:
            return values, bool(obligation.formula(*obligation.constants, *values.values()))
        except Exception as error:
            return values, error

    wrong = both(facts, result.fails)
    answer = ask("claim", wrong, summarised=True)
    if answer.verdict == "sat":
        # Short piles first: they make a position that a person can read.
        answer = ask("claim", both(wrong, _short_piles(wrong)))
        answer = answer if answer.verdict == "sat" else ask("claim", wrong)
    if answer.verdict == "unsat":
        premises = premises_hold(result.events)
        answer = ask("premises", both(premises, _short_piles(premises)))
        answer = answer if answer.verdict == "sat" else ask("premises", premises)
        if answer.verdict == "unsat":
            finding.verdict = "vacuous"
        elif answer.verdict == "sat":
            agrees = confirm(answer.model)[1] is True
            finding.verdict, finding.reason = ("holds", "") if agrees else ("unknown", _DISAGREE)
    elif answer.verdict == "sat":
        values, real = confirm(answer.model)
        if real is True or isinstance(real, Vacuous):
            finding.reason = _DISAGREE
        else:
            finding.verdict = "fails"
            finding.counterexample = describe_counterexample(obligation.owner.game, values, real)
    if answer.verdict == "unknown":
        finding.reason = f"z3 gave up within its limit of {effort:,} units of effort"
    return finding


_DISAGREE = "CPython does not agree with the solver's example, so the prover itself is at fault"


def _lemma_instances(
    interpreter: Interpreter, theorem: Theorem, inputs: dict[str, Any]
) -> Iterator[Bool]:
    """What each lemma says of each call of its step, if the arguments are ones it covers."""
    calls = {used: list(interpreter.calls.get(used.of, [])) for used in theorem.using if used.of}
    for used, each_call in calls.items():
        annotations = parameters(used.claim)
        for arguments in each_call:
            names = list(annotations)[len(arguments) :]
            if not inputs.keys() >= set(names):
                raise InvalidInput(f"{theorem.name} needs the parameters {names} of {used.name}")
            values = [*arguments, *(inputs[name] for name in names)]
            covered = all_of(fits(v, shape_of(a)) for v, a in zip(values, annotations.values()))
            yield implies(covered, negate(interpreter.call(used.claim, values).fails))


def _short_piles(question: Bool) -> Bool:
    lengths = (t for t in smtlib.subterms(question) if t.op == "variable" and not t.is_bool)
    return all_of([at_most(t, t.low + 2) for t in lengths if t.args[0].endswith(".length")])
