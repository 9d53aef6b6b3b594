"""The pieces of work that a run is made of."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

from attrs import evolve, field, frozen

from rulespec.core.errors import RulespecError
from rulespec.games import in_force
from rulespec.records import Record, read_record, write_record
from rulespec.symbolic.refusals import Refusal
from rulespec.verify.claims.declaring import Theorem, subject
from rulespec.verify.claims.extremes import bounded
from rulespec.verify.claims.vetting import citing
from rulespec.verify.proving.obligations import obligations
from rulespec.verify.results import Counterexample, describe_counterexample
from rulespec.verify.search.finding import (
    find_game_for,
    illegal_move_shown,
    rules_replayed,
    settle_by_game,
    values_shown,
)
from rulespec.verify.search.measures import settle_by_best_game
from rulespec.verify.search.sampling import contradiction
from rulespec.verify.settings import Settings


@frozen(cache_hash=True)
class Task:
    """One case of an obligation, a search for a game, or CPython's run on sampled games."""

    owner: str
    job: Literal["sample", "search", "case"]
    is_thorough: bool = False
    """A case is first tried with little effort."""
    attempt: int | None = None
    """Which of a claim's searches it is. With None, it is each in turn."""
    is_afresh: bool = False
    """Whether a case that has failed is done again, for a counterexample that can be shown."""
    bound: int | None = None
    """For a highest or a lowest, the bound that is to be proved."""
    obligation: int = 0
    case: int = 0
    facts: tuple[str, ...] = ()
    """The names of those that the case may inherit."""
    likely: tuple[str, ...] = field(default=(), eq=False)
    pins: dict[str, int] = field(factory=dict, eq=False)
    players: int = field(default=0, eq=False)
    is_long: bool = field(default=False, eq=False)
    """Whether the case reads a whole move or step, and not a rule or two."""
    needs_premises: bool = field(default=True, eq=False)
    hint: str | None = field(default=None, eq=False)
    """A game that an earlier search found. It counts only if the real code replays it again."""


@frozen
class Done:
    """What a task found or why it refused the claim, and the processor time it took."""

    found: Any
    seconds: float = 0
    refusal: str | None = None
    is_cached: bool = False
    fingerprints: dict[str, str | None] | None = None
    """From a worker, of the theorems as it loaded them. Files may have changed since the start."""

    @property
    def records(self) -> tuple[str, ...]:
        """The games that a search found."""
        found = self.found
        return tuple(
            found.get("records", ()) if isinstance(found, dict) else found.records if found else ()
        )


@frozen
class Example:
    """What shows that a claim is false, or that the answer to a question is yes."""

    counterexample: Counterexample
    records: tuple[str, ...]
    rules: tuple[str, ...] = ()
    """Those that ran in its game."""


def work(named: Callable[[str], Theorem], task: Task, settings: Settings) -> Done:
    began = time.process_time()
    theorem = bounded(named(task.owner), task.bound)
    found, is_cached = None, False
    try:
        with citing(theorem.declared.claim), in_force(theorem.of):
            if task.job == "case":
                found = _case(theorem, [named(each) for each in task.facts], task, settings)
            elif task.job == "sample":
                found = _sample(theorem, settings)
            else:
                with suppress(RulespecError):
                    found = task.hint and _search_again(theorem, task.hint, settings)
                is_cached = bool(found)
                found = found or _search(theorem, task.attempt, settings)
    except Refusal as refusal:
        return Done(None, time.process_time() - began, str(refusal))
    return Done(found, time.process_time() - began, is_cached=is_cached)


def _case(theorem: Theorem, facts: list[Theorem], task: Task, settings: Settings) -> Any:
    from rulespec.verify.proving import attempts, checking

    case = attempts.Case(
        obligation=obligations(theorem)[task.obligation],
        pins=task.pins,
        effort=settings.effort,
        needs_premises=task.needs_premises,
        facts=facts,
        likely=task.likely,
        export=settings.export,
    )
    is_quick = not task.is_thorough
    found = checking.check_quickly(case, task.is_afresh) if is_quick else checking.check(case)
    if not settings.export:
        found.scripts.clear()
    return found


def _search_again(theorem: Theorem, hint: str, settings: Settings) -> Any:
    record = read_record(hint, edition=settings.edition_for(theorem.of), game=theorem.of)
    if theorem.is_extreme:
        return settle_by_best_game(theorem, settings, record)
    return _search(theorem, None, evolve(settings, witness=record, witness_for=theorem.name))


def _search(theorem: Theorem, attempt: int | None, settings: Settings) -> Any:
    if theorem.is_extreme:
        return settle_by_best_game(theorem, settings)
    if theorem.kind in ("witness", "refuted"):
        return settle_by_game(theorem, settings, attempt)
    record = find_game_for(theorem, settings, attempt)
    return record and _ending_of(theorem, record)


def _ending_of(theorem: Theorem, record: Record) -> Example:
    refused = illegal_move_shown(theorem, record)
    moves = (*record.moves, refused) if refused else record.moves
    *_, state = evolve(record, moves=moves[:-1]).states()
    values = {"the state": state} | ({"the move": moves[-1]} if moves else {})
    values |= values_shown(theorem, record)
    return _example(describe_counterexample(record.game, values, False), record)


def _example(shown: Counterexample, record: Record) -> Example:
    rules: tuple[str, ...] = ()
    with suppress(Exception):  # A broken rule may raise at the last move.
        rules = rules_replayed([record])
    return Example(shown, (write_record(record),), rules)


def _sample(theorem: Theorem, settings: Settings) -> Example | None:
    found = contradiction(theorem, settings.edition_for(theorem.of))
    if found is None:
        return None
    breach, record = found
    code = breach.claim.__code__
    names = code.co_varnames[: code.co_argcount] or subject(breach.claim)
    shown = describe_counterexample(theorem.of, dict(zip(names, breach.arguments)), breach.error)
    is_played = breach.claim not in (theorem.claim, *theorem.also) or subject(breach.claim)
    return _example(shown, record) if record and is_played else Example(shown, ())
