"""The pieces of work that a run is made of, and the processes that do them."""

import inspect
import io
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, redirect_stderr
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal

from attrs import field, frozen

from rulespec.contract.game import AnyGame
from rulespec.game_files import LOADED, load_game
from rulespec.games import find_game, in_force
from rulespec.records import Record, write_record
from rulespec.symbolic.refusals import Refusal
from rulespec.verify.claims.declaring import Theorem
from rulespec.verify.claims.discovery import about, theorems_of
from rulespec.verify.claims.loading import load_claims
from rulespec.verify.claims.vetting import citing
from rulespec.verify.proving.obligations import obligations, with_support
from rulespec.verify.results import Counterexample, describe_counterexample
from rulespec.verify.search.finding import find_game_for, settle_by_game
from rulespec.verify.search.sampling import contradiction
from rulespec.verify.settings import Settings


@frozen
class Task:
    """One case of an obligation, a search for a game, or CPython's sample before `proved`."""

    owner: str
    job: Literal["case", "search", "sample"]
    obligation: int = 0
    case: int = 0
    pins: dict[str, int] = field(factory=dict, eq=False)
    needs_premises: bool = field(default=True, eq=False)


@frozen
class Done:
    """What a task found or why it refused the claim, and the processor time it took."""

    found: Any
    seconds: float
    refusal: str | None = None


@frozen
class Example:
    """What shows that a claim is false, or that the answer to a question is yes."""

    counterexample: Counterexample
    records: tuple[str, ...]


def work(theorem: Theorem, task: Task, settings: Settings) -> Done:
    began = time.process_time()
    job = {"case": _case, "search": _search, "sample": _sample}[task.job]
    try:
        with citing(theorem.claim), in_force(theorem.of):
            return Done(job(theorem, task, settings), time.process_time() - began)
    except Refusal as refusal:
        return Done(None, time.process_time() - began, str(refusal))


def _case(theorem: Theorem, task: Task, settings: Settings) -> Any:
    from rulespec.verify.proving.checking import check

    obligation = obligations(theorem)[task.obligation]
    found = check(obligation, task.pins, settings.effort, task.needs_premises)
    if not settings.export:
        found.scripts.clear()
    return found


def _search(theorem: Theorem, task: Task, settings: Settings) -> Any:
    if theorem.kind in ("witness", "refuted"):
        return settle_by_game(theorem, settings)
    record = find_game_for(theorem, settings, False) or find_game_for(theorem, settings, True)
    if record is None:
        return None
    *_, state = Record(record.setup, record.moves[:-1]).states()
    values = {"state": state} | ({"move": record.moves[-1]} if record.moves else {})
    return Example(describe_counterexample(theorem.of, values, False), (write_record(record),))


def _sample(theorem: Theorem, task: Task, settings: Settings) -> Example | None:
    found = contradiction(theorem, settings.edition_for(theorem.of))
    if found is None:
        return None
    breach, record = found
    values = dict(zip(inspect.signature(breach.claim).parameters, breach.arguments))
    shown = describe_counterexample(theorem.of, values, breach.error)
    return Example(shown, (write_record(record),) if record else ())


def work_by_name(files: tuple[str, ...], task: Task, settings: Settings) -> Done:
    variant = settings.variant
    game = task.owner.partition(".")[0]
    theorem = _users(files, variant).get(task.owner)
    theorem = theorem or _ours(variant or find_game(game)).get(task.owner)
    if theorem is None:
        return Done(None, 0, "its file declares other claims each time that it runs")
    done = work(theorem, task, settings)
    if task.job == "case" and done.found:
        done.found.reads.clear()  # They are this process's objects.
    return done


@cache
def _users(files: tuple[str, ...], variant: AnyGame | None) -> dict[str, Theorem]:
    with redirect_stderr(io.StringIO()):  # What the files print has been shown once.
        found = [each for claims in load_claims(files).values() for each in claims]
    return with_support(
        about(variant, tuple(x for x in found if not variant or x.game == variant.name))
    )


@cache
def _ours(game: AnyGame) -> dict[str, Theorem]:
    return with_support(theorems_of(game))


@contextmanager
def workers(jobs: int) -> Iterator[Executor]:
    """Processes that end with the block, however it ends, and with this process."""
    others = set(multiprocessing.active_children())
    jobs = min(jobs, 61) if sys.platform == "win32" else jobs  # Windows can wait for no more.
    prepare = partial(_prepare_worker, tuple(LOADED))
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), prepare)
    try:
        yield pool
    finally:
        for child in set(multiprocessing.active_children()) - others:
            child.kill()
        pool.shutdown(cancel_futures=True)


def _prepare_worker(game_files: tuple[Path, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # Standard output is for results, and a claim may print.
    sys.stdout = sys.stderr
    parent = multiprocessing.parent_process()

    def follow_parent() -> None:
        assert parent
        parent.join()
        os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
    with redirect_stderr(io.StringIO()):  # What the files print has been shown once.
        for file in game_files:
            load_game(file)


class InProcess(Executor):
    def submit(self, fn: Any, /, *args: Any, **kwargs: Any) -> "Future[Any]":
        future: Future[Any] = Future()
        future.set_result(fn(*args, **kwargs))
        return future
