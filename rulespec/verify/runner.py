"""Doing the tasks that theorems are waiting for, in parallel if asked, until each has a result."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import ExitStack, suppress
from time import monotonic
from typing import Any

from rulespec.core.errors import InvalidInput, RulespecError
from rulespec.symbolic.refusals import Refusal
from rulespec.verify.claims.declaring import Theorem
from rulespec.verify.claims.discovery import is_foundation, theorems_of
from rulespec.verify.proving.cache import Cache
from rulespec.verify.proving.support import assumptions, inherits, with_support
from rulespec.verify.remembering import Memory
from rulespec.verify.results import Result
from rulespec.verify.settings import Settings
from rulespec.verify.settling import Settling, Waiting, check_plan
from rulespec.verify.tasks import Done, Task
from rulespec.verify.verdicts import refused
from rulespec.verify.workers import InProcess, Worker

_GRACE = 2
"""The seconds after which a task that nothing needs any more is stopped, and its worker with it."""


class ProofRun:
    """Settles some theorems and all that they assume. They may inherit from those `known`."""

    def __init__(
        self,
        theorems: tuple[Theorem, ...],
        settings: Settings,
        cache: Cache | None = None,
        known: Sequence[Theorem] = (),
    ) -> None:
        self.settings = settings
        self._asked = {each.name for each in theorems}
        self._wanted = with_support(theorems)
        self.theorems = _with_facts(self._wanted, known)
        """Each comes after all that it may rest on."""
        self.done: dict[Task, Done] = {}
        self.results: dict[str, Result] = {}
        """Of the theorems asked for and what they assume, and of the facts that they inherit."""
        self.refusals: dict[str, str] = {}
        """For each claim that cannot be settled as it is written, why not."""
        self._running: dict[Future[Done], tuple[Task, InProcess | Worker, float]] = {}
        self._memory = cache and Memory(cache, self.theorems.__getitem__, settings)
        self._rank = {name: rank for rank, name in enumerate(self.theorems)}
        self._settled: dict[str, Result] = {}
        self._waiting: dict[str, Waiting] = {}
        self._to_do: dict[Task, Task] = {}
        self._first: set[str] = set()
        self._afresh: str | None = None

    def afresh(self, name: str) -> None:
        """Take nothing from the cache for this theorem itself."""
        self._afresh = name

    def put_first(self, theorems: tuple[Theorem, ...]) -> None:
        """Start with these theorems' own cases and lemmas, not with what they assume."""
        self._first = {each.name for each in theorems}

    @property
    def running_tasks(self) -> list[Task]:
        return [task for task, _, _ in self._running.values()]

    @property
    def unsettled(self) -> int:
        return len(self._asked - self._settled.keys())

    def results_as_they_come(
        self, jobs: int = 0, files: tuple[str, ...] = (), tick: Callable[[], None] = lambda: None
    ) -> Generator[Result, None, None]:
        """With no `jobs` the work is done in this process. Workers load claims from `files`."""
        with ExitStack() as stack:
            idle = self._workers(jobs, files)
            for worker in idle:
                stack.callback(worker.stop)
            news: set[Task | str] = set()
            while True:
                yield from self._conclude(news)
                if not self.unsettled:
                    return
                needed = self._needed()
                for future, (task, worker, began) in list(self._running.items()):
                    if task not in needed and not future.done() and monotonic() - began > _GRACE:
                        del self._running[future]
                        worker.stop()
                        idle.append(worker)
                while idle and (chosen := self._next(needed, idle[-1])):
                    task, worker = chosen, idle.pop()
                    worker.group = self._group(task) if task.players else worker.group
                    self._running[worker.submit(self._to_do[task])] = task, worker, monotonic()
                assert self._running, "a theorem is waiting for nothing"
                tick()
                for future in wait(self._running, 0.5, FIRST_COMPLETED).done:
                    task, worker, _ = self._running.pop(future)
                    idle.append(worker)
                    news.add(task)
                    self._note(task, future)

    def _workers(self, jobs: int, files: tuple[str, ...]) -> list[InProcess | Worker]:
        if not jobs:
            return [InProcess(self.theorems.__getitem__, self.settings)]
        return [Worker(files, self.settings) for _ in range(jobs)]

    def _note(self, task: Task, future: Future[Done]) -> None:
        try:
            self.done[task] = future.result()
        except BrokenExecutor:
            raise RulespecError("a worker died; it may have run out of memory") from None
        if self._memory:
            self._memory.keep(task, self.done[task])

    def _found(self, task: Task) -> Done | None:
        if task not in self.done and task not in self._to_do:
            is_new = task.owner == self._afresh
            recalled = self._memory.recall(task) if self._memory and not is_new else task
            if isinstance(recalled, Done):
                self.done[task] = recalled
            else:
                self._to_do[task] = recalled
        return self.done.get(task)

    def _open(self) -> Iterator[str]:
        """The theorems whose results are needed and not yet known. The list may grow meanwhile."""
        names = [name for name in self.theorems if name in self._asked]
        seen = set(names)
        for name in names:
            if name not in self._settled:
                yield name
            # Asked again, since the caller may have settled it meanwhile.
            if name not in self._settled:
                assumed = (each.name for each in assumptions(self.theorems[name]))
                more = [x for x in (*assumed, *self._waiting[name].theorems) if x not in seen]
                names += dict.fromkeys(more)
                seen.update(more)

    def _conclude(self, news: set[Task | str]) -> Iterator[Result]:
        """Try each theorem again that has news of a task or of another theorem."""
        while True:
            settled = set(self._settled)
            for name in self._open():
                was = self._waiting.get(name)
                is_stale = was and not (
                    news.isdisjoint(was.tasks) and settled.isdisjoint(was.theorems)
                )
                if was is None or is_stale:
                    yield from self._try(self.theorems[name])
            news.clear()
            if settled == self._settled.keys():
                return

    def _try(self, theorem: Theorem) -> Iterator[Result]:
        name, is_wanted = theorem.name, theorem.name in self._wanted
        try:
            if name not in self._waiting:
                check_plan(theorem)
            facts = self._facts_for(theorem)
            result = Settling(
                theorem, facts, self.settings, self._found, self._settled, is_wanted
            ).result()
        except Waiting as waiting:
            waiting.theorems = [each for each in waiting.theorems if each not in self._settled]
            self._waiting[name] = waiting.with_traceback(None)
            return
        except Refusal as refusal:
            result = refused(theorem, str(refusal))
            if is_wanted:
                self.refusals[name] = str(refusal)
        self._settled[name] = result
        # Nobody asked for a fact that a proof tried to inherit, and then did without.
        if not theorem.is_support and (is_wanted or result.ok):
            self.results[name] = result
            yield result

    def _facts_for(self, theorem: Theorem) -> tuple[str, ...]:
        if not _may_inherit(theorem):
            return ()
        earlier = list(self.theorems.values())[: self._rank[theorem.name]]
        stated = {each.name for each in (*theorem.given, *theorem.using)}
        facts = (
            x for x in earlier if x.of is theorem.of and _is_a_fact(x) and x.name not in stated
        )
        return tuple(each.name for each in facts)

    def _needed(self) -> dict[Task, str]:
        """Each task that is waited for, with a theorem that waits for it."""
        waits = ((task, name) for name in self._open() for task in self._waiting[name].tasks)
        return {task: name for task, name in reversed(list(waits)) if task not in self.done}

    def _group(self, task: Task) -> tuple[str, int]:
        return self.theorems[task.owner].game, task.players

    def _next(self, needed: dict[Task, str], worker: InProcess | Worker) -> Task | None:
        """What may show soonest that a claim is false, and then what the worker is warm for.

        Cases that may inherit come early, since many of them wait for each other.
        """
        running = set(self.running_tasks)
        taken = {each.group for _, each, _ in self._running.values()}

        def order(task: Task) -> tuple[Any, ...]:
            theorem, group = self.theorems[task.owner], self._group(task)
            # A kept game that an edit has spoilt leads to a long search.
            is_last = self._first and (needed[task] not in self._first or theorem.needs_a_game)
            place = self._rank[task.owner], task.obligation, task.case
            if task.job != "case":
                return bool(is_last), False, task.attempt or 0, place
            is_cold = bool(task.players) and group != worker.group
            cost = task.players, task.is_long, place
            return bool(is_last), True, not task.facts, is_cold, group in taken, cost

        return min((task for task in needed if task not in running), key=order, default=None)


def _may_inherit(theorem: Theorem) -> bool:
    return inherits(theorem) or theorem.is_extreme


def _is_a_fact(theorem: Theorem) -> bool:
    """Other theorems about positions follow from these, so they rule nothing more out."""
    is_invariant = theorem.kind == "invariant" and not (theorem.ghost or is_foundation(theorem))
    return is_invariant or theorem.kind == "lemma"


def _with_facts(wanted: dict[str, Theorem], known: Sequence[Theorem]) -> dict[str, Theorem]:
    """With those of their games' own, and of those known, whose names no other has."""
    games = dict.fromkeys(each.of for each in wanted.values() if _may_inherit(each))
    found: dict[str, Theorem] = {}
    every = (*(each for game in games for each in theorems_of(game)), *known, *wanted.values())
    for each in sorted(every, key=lambda each: each.is_extreme):  # Nothing rests on one of those.
        with suppress(InvalidInput):
            support = with_support([each])
            if all(wanted.get(x, found.get(x, one)) is one for x, one in support.items()):
                found |= support
    return found
