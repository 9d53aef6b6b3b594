"""The pieces of work that a run is made of, and the processes that do them."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

from attrs import field, frozen

from rulespec.core.errors import InvalidInput
from rulespec.records import Record, write_record
from rulespec.verify.claims import Theorem
from rulespec.verify.discovery import catalogue, load_claims
from rulespec.verify.obligations import assumptions, lemmas, obligations
from rulespec.verify.results import Counterexample, describe_counterexample
from rulespec.verify.searching import breaking, sample, showing
from rulespec.verify.settings import Settings
from rulespec.verify.witnessing import settle_by_game


@frozen
class Task:
    """One case of the owner's obligation with this index or, without one, a search for a game."""

    owner: str
    obligation: int | None = None
    pins: dict[str, int] = field(factory=dict, eq=False)
    case: int = 0
    needs_premises: bool = field(default=True, eq=False)


def with_support(theorems: tuple[Theorem, ...]) -> dict[str, Theorem]:
    """These theorems and all that they rest on, each after what it rests on."""
    found: dict[str, Theorem] = {}

    def add(theorem: Theorem) -> None:
        for each in (*assumptions(theorem), *lemmas(theorem)):
            add(each)
        if found.setdefault(theorem.name, theorem).claim is not theorem.claim:
            raise InvalidInput(f"two theorems are named {theorem.name}")

    for theorem in theorems:
        add(theorem)
    return found


def work(theorem: Theorem, task: Task, settings: Settings) -> tuple[Any, float]:
    """What the task found, and the processor time it took."""
    began = time.process_time()
    found: Any
    if task.obligation is not None:
        from rulespec.verify.checking import check

        obligation = obligations(theorem)[task.obligation]
        found = check(
            obligation, task.pins, settings.effort, task.needs_premises or settings.export
        )
        if not settings.export:
            found.scripts.clear()
    elif theorem.kind in ("witness", "refuted"):
        found = settle_by_game(theorem, settings)
    else:
        test = showing(theorem, ()) if theorem.kind == "question" else breaking(theorem)
        edition = settings.edition_for(theorem.game)
        record = sample(theorem.game, test, settings.search, theorem.rechecks, edition=edition)
        found = record and (write_record(record), _last_move(record))
    return found, time.process_time() - began


def _last_move(record: Record) -> Counterexample:
    *_, state = Record(record.setup, record.moves[:-1]).states()
    values = {"state": state, "move": record.moves[-1] if record.moves else None}
    return describe_counterexample(record.game.name, values, False)


def work_by_name(files: tuple[str, ...], task: Task, settings: Settings) -> tuple[Any, float]:
    own = (each for file in files for each in load_claims(file))
    theorem = with_support(tuple(own)).get(task.owner) or with_support(catalogue())[task.owner]
    return work(theorem, task, settings)


@contextmanager
def workers(jobs: int) -> Iterator[Executor]:
    """Processes that end with the block, however it ends, and with this process."""
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _prepare_worker)
    try:
        yield pool
    finally:
        for child in set(multiprocessing.active_children()) - others:
            child.kill()
        pool.shutdown(cancel_futures=True)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()

    def follow_parent() -> None:
        assert parent
        parent.join()
        os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


class InProcess(Executor):
    def submit(self, fn: Any, /, *args: Any, **kwargs: Any) -> "Future[Any]":
        future: Future[Any] = Future()
        future.set_result(fn(*args, **kwargs))
        return future
