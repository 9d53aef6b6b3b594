"""Settling one case of one obligation, by attempts that know more and more of its steps."""

from collections.abc import Callable
from contextlib import suppress

from attrs import evolve

from rulespec.core.bounds import per_seat_field
from rulespec.symbolic.interpreter import Outdated
from rulespec.symbolic.lifetimes import fresh_interpreter, on_a_deep_stack, shared_interpreter
from rulespec.symbolic.terms import TooLarge
from rulespec.verify.claims.declaring import Step
from rulespec.verify.proving.attempts import Attempt, Case
from rulespec.verify.proving.composing import Reliance
from rulespec.verify.proving.obligations import guesses, waits_for_a_search
from rulespec.verify.proving.support import inherits
from rulespec.verify.results import CaseResult

QUICK_SHARE, SHARE_WITH_NO_FACTS = 25, 5
"""A quick attempt gets this many times less than the whole effort. A claim that may inherit is a
user's and may be false, so a search should not be kept waiting."""


def check_quickly(case: Case, afresh: bool = False) -> CaseResult:
    """With little effort, and with the terms that earlier cases left. It may well give up.

    Which those were depends on the schedule, and so would a counterexample: one is found afresh.
    """
    share = QUICK_SHARE if inherits(case.obligation.owner) else SHARE_WITH_NO_FACTS
    case = evolve(case, effort=max(case.effort // share, 1))
    group = case.obligation.owner.of, case.obligation.players(case.pins)

    def attempt(each: Case, reliance: Reliance) -> CaseResult:
        with suppress(TooLarge, Outdated), shared_interpreter(group) as interpreter:
            return on_a_deep_stack(lambda: Attempt(interpreter, each, reliance).settle())
        return CaseResult()

    if afresh:
        return _by_contracts(case, _afresh)
    found = _by_contracts(case, attempt)
    is_shown = found.verdict == "contradicted" or (
        found.verdict == "fails" and not waits_for_a_search(case.obligation)
    )
    return _by_contracts(case, _afresh) if is_shown and case.obligation.role != "instead" else found


def check(case: Case) -> CaseResult:
    """From the steps' contracts and, if their example is not a real one, on the whole code."""
    settled = _by_contracts(case, _afresh)
    if settled.is_spurious:
        return _afresh(evolve(case, is_second_try=True), Reliance("nothing"))
    return settled


def _afresh(case: Case, reliance: Reliance) -> CaseResult:
    try:
        with fresh_interpreter() as interpreter:
            return on_a_deep_stack(lambda: Attempt(interpreter, case, reliance).settle())
    except TooLarge as error:
        is_whole = reliance.on == "nothing"
        cause = "lemmas do not settle it, and on the whole code " if is_whole else ""
        return CaseResult(reason=f"{cause}{error}")


_Attempting = Callable[[Case, Reliance], CaseResult]


def _by_contracts(case: Case, attempt: _Attempting) -> CaseResult:
    """From the contracts and, if their example is not a real one, with more known of the steps."""
    settled = attempt(case, Reliance())
    if not settled.is_spurious:
        return settled
    kept, proofs = _guessed(case, attempt)
    owner, again = case.obligation.owner, evolve(case, is_second_try=True)

    def reads_more(reliance: Reliance) -> bool:
        return reliance.contracts(owner) != Reliance().contracts(owner)

    may_open = (inherits(owner) or case.obligation.is_a_guess) and not kept
    opened = Reliance("answers")
    if may_open and reads_more(opened) and (found := attempt(case, opened)).passes:
        return found
    if kept or case.facts:
        settled = attempt(again, Reliance(keeping=kept))
    opened = Reliance("positions", kept)
    if settled.is_spurious and reads_more(opened) and not case.obligation.is_a_guess:
        found = attempt(again, opened)
        settled = settled if found.verdict == "unknown" else found
    for number, found in enumerate(proofs):
        for name, script in found.scripts.items():
            settled.scripts[f"guess-{number}-{name}".removesuffix("-claim")] = script
        settled.rules |= found.rules
    return settled


def _guessed(case: Case, attempt: _Attempting) -> tuple[tuple[Step | None, ...], list[CaseResult]]:
    """The steps that keep what the move must keep, at this table size, and the proofs of that."""
    players = case.obligation.players(case.pins)
    seats = per_seat_field(case.obligation.owner.of.state_type)
    kept, proofs = [], []
    for guess in guesses(case.obligation) if players else ():
        # A claim about a move speaks of the position before it, which is of this size too.
        size = {f"{x}.{seats}": players or 0 for x in guess.fact_takes if x.startswith("the state")}
        tried = []
        for pins in (pins | size for pins in guess.cases() if guess.players(pins) == players):
            one = Case(obligation=guess, pins=pins, effort=case.effort, needs_premises=False)
            tried.append(_by_contracts(one, attempt))
            if not tried[-1].passes:
                break
        if tried and tried[-1].passes:
            kept.append(guess.owner.step)
            proofs += tried
    return tuple(kept), proofs
