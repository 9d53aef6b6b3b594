"""Settling one case of one obligation."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from attrs import define, evolve, field

from rulespec.core.rules import rules_of
from rulespec.symbolic import smtlib, terms
from rulespec.symbolic.inputs import LENGTH, Pins, unknown
from rulespec.symbolic.integers import at_most
from rulespec.symbolic.interpreter import Interpreter
from rulespec.symbolic.paths import premises_hold
from rulespec.symbolic.premises import Vacuous
from rulespec.symbolic.reads import Reads, reads_so_far
from rulespec.symbolic.solver import Answer, solve
from rulespec.symbolic.terms import Bool, TooLarge, all_of, both
from rulespec.verify.claims.declaring import Step
from rulespec.verify.proving.composing import compose
from rulespec.verify.proving.obligations import Obligation, guesses
from rulespec.verify.results import Counterexample, describe_counterexample


@define
class CaseResult:
    """`holds` is an `unsat` whose premises CPython has seen to be satisfiable.

    One such case shows that the obligation says something, so later ones need only be `unsat`.
    `contradicted` is an `unsat` that CPython finds false.
    """

    verdict: Literal["holds", "unsat", "vacuous", "fails", "contradicted", "unknown"] = "unknown"
    reason: str = ""
    is_spurious: bool = False
    """CPython does not confirm the solver's example, so contracts or summaries forgot too much."""
    counterexample: Counterexample | None = None
    rules: set[str] = field(factory=set)
    scripts: dict[str, str] = field(factory=dict)
    reads: list[Reads] = field(factory=list)

    def still_holds(self) -> bool:
        """Whether every function and constant that the case read is as it was."""
        return all(each.still_hold() for each in self.reads)


@contextmanager
def fresh_interpreter() -> Iterator[Interpreter]:
    terms.reset()
    limit, was_collecting = sys.getrecursionlimit(), gc.isenabled()
    # Lazily merged values read each other to the depth of a game's every step.
    sys.setrecursionlimit(max(limit, 20_000))
    # Nearly all that is built stays alive to the end, and collecting it triples the time.
    gc.disable()
    interpreter = Interpreter()
    try:
        yield interpreter
    finally:
        # Let go of everything first, or the collector would walk it all only to find it alive.
        vars(interpreter).clear()
        terms.reset()
        sys.setrecursionlimit(limit)
        if was_collecting:
            gc.enable()


def _on_a_deep_stack(work: Callable[[], CaseResult]) -> CaseResult:
    return work()


# CPython maps and unmaps a block of memory each time that recursion crosses the end of one. A huge
# frame makes it take a single block with room for all the calls above. On CPython 3.11, cases of
# the two games' invariants took 8.2 s of processor time with this and 9.4 s without.
_on_a_deep_stack.__code__ = _on_a_deep_stack.__code__.replace(co_stacksize=2**17)


def check(
    obligation: Obligation, pins: Pins, effort: int, need_premises: bool = True
) -> CaseResult:
    """From the steps' contracts; if their example is not a real one, with guessed lemmas as well;
    and failing that, on the whole code.
    """

    def attempt(goal: Obligation, case: Pins, keeping: list[Step | None] | None) -> CaseResult:
        with fresh_interpreter() as interpreter:
            try:
                found = _on_a_deep_stack(
                    lambda: _Attempt(interpreter, goal, case, effort, keeping).settle(need_premises)
                )
                return evolve(found, reads=[reads_so_far()])
            except TooLarge as error:
                cause = "lemmas do not settle it, and on the whole code " if keeping is None else ""
                return CaseResult(reason=f"{cause}{error}")

    settled = attempt(obligation, pins, [])
    if settled.is_spurious:
        state_type = obligation.owner.of.state_type
        players = pins.get(obligation.table_size(state_type))
        kept, proofs = [], []
        for guess in guesses(obligation):
            cases = [
                case for case in guess.cases() if case.get(guess.table_size(state_type)) == players
            ]
            tried = [attempt(guess, case, []) for case in cases]
            if (
                players
                and tried
                and all(each.verdict in ("holds", "unsat", "vacuous") for each in tried)
            ):
                kept.append(guess.owner.step)
                proofs += tried
        if kept:
            settled = attempt(obligation, pins, kept)
            for number, found in enumerate(proofs):
                settled.scripts[f"guess-{number}"] = found.scripts["claim"]
                settled.reads += found.reads
    return attempt(obligation, pins, None) if settled.is_spurious else settled


class _Attempt:
    def __init__(
        self,
        interpreter: Interpreter,
        obligation: Obligation,
        pins: Pins,
        effort: int,
        keeping: list[Step | None] | None,
    ) -> None:
        self.obligation, self.effort = obligation, effort
        self._answers: dict[str, Answer] = {}
        self.inputs = {
            name: unknown(shape, name, pins) for name, shape in obligation.shapes.items()
        }
        interpreter.by_case = set(proofs.by_case if (proofs := obligation.owner.of.proofs) else ())
        interpreter.claims = {obligation.owner.claim, *obligation.owner.also}
        compose(interpreter, obligation, self.inputs, keeping)
        arguments = [*obligation.constants, *self.inputs.values()]
        self.result = interpreter.call(obligation.formula, arguments)
        self.found = CaseResult(
            rules={r.id for each in interpreter.entered for r in rules_of(each)}
        )

    def settle(self, need_premises: bool = True) -> CaseResult:
        answer = self._ask("claim", self.result.fails, summarised=True)
        if answer.verdict == "sat":
            answer = self._example("claim", self.result.fails, _breaks)
        if answer.verdict == "unsat" and not need_premises:
            self.found.verdict = "unsat"
        elif answer.verdict == "unsat":
            answer = self._example("premises", premises_hold(self.result.events), _meets_premises)
            self.found.verdict = "holds" if answer.verdict == "sat" else "vacuous"
            if answer.verdict == "sat" and _breaks(self._real):
                self.found.verdict = "contradicted"
        elif answer.verdict == "sat":
            self.found.verdict = "fails"
        if self.found.verdict in ("fails", "contradicted"):
            game, values = self.obligation.owner.of, self.obligation.shown(self._values)
            self.found.counterexample = describe_counterexample(game, values, self._real)
        if answer.verdict == "unknown":
            self.found.verdict = "unknown"
            gave_up = f"z3 gave up within its limit of {self.effort:,} units of effort"
            self.found.reason = self.found.reason or gave_up
        return self.found

    def _ask(self, name: str, question: Bool, summarised: bool = False) -> Answer:
        script = smtlib.script(question, summarised)
        if script not in self._answers:
            self._answers[script] = solve(script, self.effort)
        answer = self._answers[script]
        self.found.scripts[name] = f"(set-info :status {answer.verdict})\n{script}"
        return answer

    def _example(self, name: str, question: Bool, is_real: Callable[[Any], bool]) -> Answer:
        """A `sat` that CPython confirms, with short piles if it can: a person will read it."""
        for summarised in (True, False):
            found = smtlib.subterms(question, summarised)
            lengths = (t for t in found if t.op == "variable" and t.args[0].endswith(LENGTH))
            short = all_of([at_most(each, each.low + 2) for each in lengths])
            answer = self._ask(name, both(question, short), summarised)
            if answer.verdict != "sat" and short is not True:
                answer = self._ask(name, question, summarised)
            if answer.verdict != "sat":
                return answer
            self._values, self._real = self._in_cpython(answer)
            if is_real(self._real):
                return answer
        self.found.is_spurious = True
        self.found.reason = "CPython does not confirm the solver's example"
        return evolve(answer, verdict="unknown")

    def _in_cpython(self, answer: Answer) -> tuple[dict[str, Any], bool | Exception]:
        values = {name: answer.model.value(value) for name, value in self.inputs.items()}
        try:
            return values, bool(
                self.obligation.formula(*self.obligation.constants, *values.values())
            )
        except Exception as error:
            return values, error


def _meets_premises(real: bool | Exception) -> bool:
    return not isinstance(real, Vacuous)


def _breaks(real: bool | Exception) -> bool:
    return not (real is True or isinstance(real, Vacuous))
