"""One attempt at one case: the questions that z3 is asked, and the facts that come in."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from math import ceil
from typing import Any, Literal

from attrs import frozen

from rulespec.core.rules import rules_of
from rulespec.records import Record, write_record
from rulespec.symbolic import smtlib
from rulespec.symbolic.counting import Totals, by_kinds
from rulespec.symbolic.differences import by_changes
from rulespec.symbolic.inputs import LENGTH, Pins, unknown
from rulespec.symbolic.integers import at_most
from rulespec.symbolic.interpreter import Interpreter
from rulespec.symbolic.paths import premises_hold
from rulespec.symbolic.premises import Vacuous
from rulespec.symbolic.rows import PICKED, picks_forgotten
from rulespec.symbolic.solver import Answer, solve
from rulespec.symbolic.specimens import of_picked_items
from rulespec.symbolic.terms import Bool, all_of, bool_variable, both, implies
from rulespec.symbolic.weakening import weakened
from rulespec.verify.claims.declaring import Theorem
from rulespec.verify.proving.composing import Reliance, compose
from rulespec.verify.proving.inheriting import Heir
from rulespec.verify.proving.obligations import Obligation, loosely_given
from rulespec.verify.proving.premises import is_met_in_play
from rulespec.verify.results import CaseResult, describe_counterexample

_Detail = Literal["gist", "totals", "summaries", "all"]
"""How much of the facts and of the counting z3 is shown. `unsat` with less carries over to more."""
_EXACT_ENOUGH: tuple[_Detail, ...] = "summaries", "all"


@frozen(kw_only=True)
class Case:
    """What to settle, and with what."""

    obligation: Obligation
    pins: Pins
    effort: int
    needs_premises: bool = True
    facts: Sequence[Theorem] = ()
    """Those that it may inherit."""
    likely: Sequence[str] = ()
    """The names of those to start with."""
    export: bool = False
    """Whether z3 is to show that the premises can hold, even if a game does."""
    is_second_try: bool = False


class Attempt:
    def __init__(self, interpreter: Interpreter, case: Case, reliance: Reliance) -> None:
        self.case, self.obligation = case, case.obligation
        owner = self.obligation.owner
        self._little = case.effort // 8 + 1
        self._answers: dict[str, Answer] = {}
        self._spent = 0
        self._tries_every_way = bool(case.facts) or self.obligation.is_a_guess
        """For a user's claim or a guess. The catalogue's come with the lemmas that they need."""
        self._by_kinds = cache(partial(by_kinds, effort=case.effort))
        shapes = self.obligation.shapes
        self.inputs = {name: unknown(shape, name, case.pins) for name, shape in shapes.items()}
        interpreter.by_case = set(owner.of.proofs.by_case if owner.of.proofs else ())
        if self.obligation.has_few_deals:
            interpreter.by_case.add(owner.claim)
        for claim in (owner.claim, *owner.also):
            interpreter.read_as_claim(claim)
        occasions = compose(interpreter, self.obligation, self.inputs, reliance)
        arguments = [*self.obligation.constants, *self.inputs.values()]
        self.result = interpreter.call(self.obligation.formula, arguments)
        self.found = CaseResult(
            rules={r.id for each in interpreter.entered for r in rules_of(each)}
        )
        given = loosely_given(self.obligation)
        facts = [*given, *case.facts]
        self.heir = Heir(self.obligation, self.inputs, occasions, facts, interpreter.by_case)
        self._given = [each.name for each in given]
        self.heir.bring(self._given)

    def settle(self) -> CaseResult:
        answer = self._counterexample()
        if answer.verdict == "unsat":
            self._keep_needed(answer)
            self.found.verdict = "unsat"
            if (
                self.case.needs_premises
                and not self.case.export
                and is_met_in_play(self.obligation)
            ):
                self.found.verdict = "holds"
            elif self.case.needs_premises:
                premises = premises_hold(self.result.events)
                answer = self._example("premises", premises, _meets_premises)
                self.found.verdict = "holds" if answer.verdict == "sat" else "vacuous"
                if answer.verdict == "sat" and _breaks(self._real):
                    self.found.verdict = "contradicted"
        elif answer.verdict == "sat":
            self.found.verdict = "fails"
        if self.found.verdict in ("fails", "contradicted"):
            game, values = self.obligation.owner.of, self.obligation.shown(self._values)
            self.found.counterexample = describe_counterexample(game, values, self._real)
            if "the setup" in values:
                with suppress(Exception):  # The rules accept more set-ups than `start` does.
                    game.start(values["the setup"])
                    self.found.record = write_record(Record(values["the setup"], (), game=game))
        if answer.verdict == "unknown":
            self.found.verdict = "unknown"
            self.found.is_spurious = answer is _SPURIOUS
            self.found.reason = (
                f"z3 gave up within its limit of {self.case.effort:,} units of effort"
            )
            if answer is _SPURIOUS:
                self.found.reason = "CPython does not confirm the solver's example"
        return self.found

    def _counterexample(self) -> Answer:
        """One that no fact rules out. Each example that is ruled out brings more facts in."""
        fails, heir = self.result.fails, self.heir
        # Guessing that each step keeps the claim comes before any lemma is brought in.
        is_time = self.case.is_second_try or self.obligation.fact is None
        if self.case.likely:
            # Many cases of a move need none of the facts that another did.
            loose = self._ask("claim", fails, "summaries", self._little // 4 + 1)
            if loose.verdict == "unsat":
                return loose
            if loose.verdict == "sat" and not (is_time or self._is_real(loose)):
                return _SPURIOUS
            heir.bring(self.case.likely)
        while True:
            if proof := self._with_less_detail():
                return proof
            if (loose := self._with_summaries()).verdict != "sat":
                return loose
            # An example that is not real calls for lemmas. More facts would only slow z3 down.
            is_real = bool(self.case.facts) and self._is_real(loose)
            if self.case.facts and not (is_real or is_time):
                return _SPURIOUS
            if not is_real and is_time and heir.bring_lemmas():
                continue
            # The facts that are in may be enough, once z3 sees all that they count.
            if heir.rule_out(loose.model) and (proof := self._proof("all", self._little * 3)):
                return proof
            if (is_real or self.case.is_second_try) and heir.bring_broken(loose.model):
                continue
            if self.obligation.is_a_guess:
                return self._proof("all", self._little) or _SPURIOUS
            answer = self._example("claim", fails, _breaks)
            if answer.verdict == "sat" and heir.bring_broken(answer.model):
                continue
            is_stuck = answer is _SPURIOUS and self.case.is_second_try
            if not (is_stuck and heir.bring_broken(loose.model, later=True)):
                return answer

    def _with_less_detail(self) -> Answer | None:
        """What is said of one space is best seen in the gist, and a count of spaces by totals."""
        if not self._tries_every_way:
            return self._by_totals()
        has_picks = not PICKED.keys().isdisjoint(smtlib.subterms(self.result.fails, True))
        if has_picks:
            return self._proof("gist", self._little * 2) or self._by_totals()
        proof = self._by_totals()
        return proof or (self._proof("gist", self._little * 2) if self.heir.said else None)

    def _by_totals(self) -> Answer | None:
        if not (self.case.facts or self.heir.said) or not self._totals().instead:
            return None
        return self._proof("totals", self._little * 3)

    def _is_real(self, example: Answer) -> bool:
        return _breaks(self._in_cpython(example)[1])

    def _totals(self) -> Totals:
        return self._by_kinds(all_of([self.result.fails, *self.heir.said.values()]))

    def _proof(self, detail: _Detail, effort: int) -> Answer | None:
        answer = self._ask("claim", self.result.fails, detail, effort)
        return answer if answer.verdict == "unsat" else None

    def _with_summaries(self) -> Answer:
        """A fact that is no help can hinder, so if several are slow each is tried alone."""
        fails, said = self.result.fails, self.heir.said
        brought = [name for name in said if name not in self._given]
        if len(brought) > 1:
            little = self._little
            if (answer := self._ask("claim", fails, "summaries", little)).verdict != "unknown":
                return answer
            for name in brought:
                self.heir.said = {each: said[each] for each in (*self._given, name) if each in said}
                if (answer := self._ask("claim", fails, "summaries", little)).verdict == "unsat":
                    return answer
            self.heir.said = said
        return self._ask("claim", fails, "summaries")

    def _keep_needed(self, proof: Answer) -> None:
        """Each fact that stays has to be proved, and some take a while."""
        said, fails = self.heir.said, self.result.fails
        needed = [name for name in said if name in self._given or _switch(name) in proof.core]
        if said:  # As a file, the question has the facts that it needs switched on.
            head, asks, tail = self.found.scripts["claim"].rpartition("(check-sat)")
            symbols = (smtlib.symbol_of(each) for each in sorted(proof.core))
            on = "".join(f"(assert |{each}|)\n" for each in symbols)
            self.found.scripts["claim"] = head + on + asks + tail
        for name in [] if self.case.likely or len(needed) < 2 else needed[::-1]:
            if name not in self._given:
                self.heir.said = {each: said[each] for each in needed if each != name}
                script = self._script(fails, self._detail)
                if solve(script, 2 * proof.effort + 100_000).verdict == "unsat":
                    needed.remove(name)
                    self._file("claim", "unsat", script)
        self.heir.said = {name: said[name] for name in needed}
        self.found.inherited = tuple(name for name in needed if name not in self._given)

    def _script(self, question: Bool, detail: _Detail, switched: bool = False) -> str:
        said = self.heir.said
        if detail == "gist":
            said = {name: weakened(fact, question) for name, fact in said.items()}
        facts = all_of(implies(not switched or bool_variable(_switch(x)), said[x]) for x in said)
        totals = self._totals() if detail == "totals" else Totals()
        known = (
            by_changes(question) if detail != "totals" and self._tries_every_way else totals.known
        )
        whole, instead = all_of([question, facts, known]), totals.instead
        if detail not in _EXACT_ENOUGH:
            whole = both(whole, of_picked_items(whole))
            instead = instead | picks_forgotten()
        return smtlib.script(whole, detail != "all", instead)

    def _ask(self, name: str, question: Bool, detail: _Detail, effort: int = 0) -> Answer:
        effort = effort or self.case.effort
        if self.case.facts and name == "claim":  # Each fact that comes in leads to more questions.
            share = 0.6 if self.obligation.role == "instead" else 1.25
            effort = min(effort, ceil(self.case.effort * share) - self._spent)
        if effort <= 0:
            return Answer("unknown")
        script = self._script(question, detail, switched=name == "claim")
        if script not in self._answers or self._answers[script].verdict == "unknown":
            switches = [_switch(each) for each in self.heir.said if name == "claim"]
            self._answers[script] = solve(script, effort, switches)
            self._spent += self._answers[script].effort
        answer, self._detail = self._answers[script], detail
        self._file(name, answer.verdict, script)
        return answer

    def _file(self, name: str, verdict: str, script: str) -> None:
        """Keep it for export, with the scripts that it rests on and none of an earlier one's."""
        scripts = self.found.scripts
        scripts[name] = f"(set-info :status {verdict})\n{script}"
        if name == "claim":
            self.found.scripts = {x: scripts[x] for x in scripts if not x.startswith("kinds-")}
        if self._detail == "totals" and verdict == "unsat":
            for number, proof in enumerate(self._totals().proofs):
                self.found.scripts[f"kinds-{number}"] = f"(set-info :status unsat)\n{proof}"

    def _example(self, name: str, question: Bool, is_real: Callable[[Any], bool]) -> Answer:
        """A `sat` that CPython confirms, with short piles if it can: a person will read it."""
        for detail in _EXACT_ENOUGH:
            found = smtlib.subterms(all_of([question, *self.heir.said.values()]), detail != "all")
            lengths = (t for t in found if t.op == "variable" and t.args[0].endswith(LENGTH))
            short = all_of([at_most(each, each.low + 2) for each in lengths])
            answer = self._ask(name, both(question, short), detail)
            if answer.verdict != "sat" and short is not True:
                answer = self._ask(name, question, detail)
            if answer.verdict != "sat":
                return answer
            self._values, self._real = self._in_cpython(answer)
            if is_real(self._real) and not self.heir.rule_out(answer.model):
                return answer
        return _SPURIOUS

    def _in_cpython(self, answer: Answer) -> tuple[dict[str, Any], bool | Exception]:
        values = {name: answer.model.value(value) for name, value in self.inputs.items()}
        try:
            return values, bool(
                self.obligation.formula(*self.obligation.constants, *values.values())
            )
        except Exception as error:
            return values, error


_SPURIOUS = Answer("unknown")


def _switch(fact: str) -> str:
    """The variable that turns a fact on, so that z3 can say whether it was needed."""
    return f"the fact {fact}"


def _meets_premises(real: bool | Exception) -> bool:
    return not isinstance(real, Vacuous)


def _breaks(real: bool | Exception) -> bool:
    return not (real is True or isinstance(real, Vacuous))
