"""The processes that do a run's tasks, one task at a time each."""

import io
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import redirect_stderr
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from attrs import evolve

from rulespec.contract.game import AnyGame
from rulespec.game_files import LOADED, load_game
from rulespec.games import find_game
from rulespec.verify.claims.declaring import Theorem
from rulespec.verify.claims.discovery import about, theorems_of
from rulespec.verify.claims.extremes import bounded
from rulespec.verify.claims.loading import load_claims
from rulespec.verify.proving.fingerprints import Fingerprints
from rulespec.verify.proving.support import with_support
from rulespec.verify.remembering import is_replayed
from rulespec.verify.settings import Settings
from rulespec.verify.tasks import Done, Task, work

T = TypeVar("T")


class InProcess:
    """Does each task at once."""

    def __init__(self, named: Callable[[str], Theorem], settings: Settings) -> None:
        self._work = partial(work, named, settings=settings)
        self.group: Hashable = None
        """The game and table of its last case. Another of the same needs fewer new terms."""

    def submit(self, task: Task) -> "Future[Done]":
        future: Future[Done] = Future()
        future.set_result(self._work(task))
        return future

    def stop(self) -> None:
        from rulespec.symbolic.lifetimes import forget

        forget()


class Pool(ProcessPoolExecutor):
    """Processes that know the games loaded from files, and that end with this process."""

    def __init__(self, jobs: int) -> None:
        jobs = min(jobs, 61) if sys.platform == "win32" else jobs  # Windows can wait for no more.
        prepare = partial(_prepare, tuple(LOADED))
        super().__init__(jobs, multiprocessing.get_context("spawn"), prepare)

    def submit(self, function: Callable[..., T], /, *arguments: Any, **named: Any) -> "Future[T]":
        if sys.platform == "win32":
            return super().submit(function, *arguments, **named)
        # A process starts with this mask, so Ctrl-C cannot reach it before it learns to ignore it.
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(function, *arguments, **named)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)

    def close(self) -> None:
        """In the middle of a task, if need be."""
        for process in self._processes.values():
            process.kill()
        self.shutdown(cancel_futures=True)


class Worker:
    """A process that starts with its first task. It loads the user's claims from `files`."""

    def __init__(self, files: tuple[str, ...], settings: Settings) -> None:
        self._work = partial(_work_by_name, files, settings=settings)
        self._pool: Pool | None = None
        self.group: Hashable = None

    def submit(self, task: Task) -> "Future[Done]":
        self._pool = self._pool or Pool(1)
        return self._pool.submit(self._work, task)

    def stop(self) -> None:
        """The next task starts another process."""
        if self._pool is not None:
            self._pool.close()
        self._pool, self.group = None, None


def _prepare(game_files: tuple[Path, ...]) -> None:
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


_fingerprint = Fingerprints()


def _work_by_name(files: tuple[str, ...], task: Task, settings: Settings) -> Done:
    variant = settings.variant
    users = _users(files, variant)
    known = users
    if not users.keys() >= {task.owner, *task.facts}:
        known = _ours(variant or find_game(task.owner.partition(".")[0])) | users
    if not known.keys() >= {task.owner, *task.facts}:
        return Done(None, refusal="its file declares other claims each time that it runs")
    done = work(known.__getitem__, task, settings)
    if not settings.cache or (task.job == "search" and is_replayed(known[task.owner])):
        return done
    used = [bounded(known[task.owner], task.bound)]
    used += [known[name] for name in getattr(done.found, "inherited", ())]
    return evolve(done, fingerprints={each.name: _fingerprint(each) for each in used})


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
