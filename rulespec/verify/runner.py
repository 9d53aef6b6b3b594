"""Running theorems' cases, in parallel if asked, and drawing the verdicts."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import nullcontext
from typing import Any

from attrs import evolve

from rulespec.core.errors import InvalidInput, RulespecError
from rulespec.core.words import read_word
from rulespec.verify.claims import Theorem
from rulespec.verify.discovery import catalogue
from rulespec.verify.obligations import assumptions, lemmas, obligations, own_parts
from rulespec.verify.results import Result
from rulespec.verify.settings import Settings
from rulespec.verify.tasks import InProcess, Task, with_support, work, work_by_name, workers
from rulespec.verify.verdicts import verdict


class Run:
    """Settles some theorems and all that they assume."""

    def __init__(self, theorems: tuple[Theorem, ...], settings: Settings) -> None:
        self.theorems = with_support(theorems)
        self.settings = settings
        self.done: dict[Task, tuple[Any, float]] = {}
        self.results: dict[str, Result] = {}
        self._tasks = {name: _tasks(each) for name, each in self.theorems.items()}
        # A game's first cases go first: they are its smallest, and show premises satisfiable.
        tasks = [task for each in self._tasks.values() for task in each]
        self._queue = deque(sorted(tasks, key=lambda t: (self.theorems[t.owner].game, t.case > 0)))
        self._asked = {each.name for each in theorems}
        self._shown: set[tuple[str, int | None]] = set()
        # Sampling answers most questions long before the solver would.
        for search in (Task(each.name) for each in theorems if each.kind == "question"):
            self._tasks[search.owner].append(search)
            self._queue.appendleft(search)

    @property
    def size(self) -> int:
        return sum(map(len, self._tasks.values()))

    def put_first(self, theorems: tuple[Theorem, ...]) -> None:
        """Start with these theorems' own cases and lemmas, not with what they assume."""
        first = {name for theorem in theorems for name in own_parts(theorem)}
        self._queue = deque(sorted(self._queue, key=lambda task: task.owner not in first))

    def skip(self, name: str, result: Result) -> None:
        """Take a result from an earlier run, and do only what the other theorems still need."""
        self.results[name] = result
        unsettled = [t for n, t in self.theorems.items() if n not in self.results]
        needed = {e.name for t in unsettled if not t.is_support for e in (t, *lemmas(t))}
        self._queue = deque(task for task in self._queue if task.owner in needed)

    def results_as_they_come(
        self, jobs: int = 0, files: tuple[str, ...] = (), tick: Callable[[Task], None] | None = None
    ) -> Generator[Result, None, None]:
        """With no `jobs` the work is done in this process. Workers load claims from `files`."""
        running: dict[Future[Any], Task] = {}
        with workers(jobs) if jobs else nullcontext(InProcess()) as pool:
            while True:
                yield from self._conclude()
                if self._asked <= self.results.keys():
                    return
                while self._queue and len(running) <= jobs:
                    task = self._queue.popleft()
                    task = evolve(
                        task, needs_premises=(task.owner, task.obligation) not in self._shown
                    )
                    how = (work_by_name, files) if jobs else (work, self.theorems[task.owner])
                    running[pool.submit(*how, task, self.settings)] = task
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    task = running.pop(future)
                    try:
                        self._note(task, future.result())
                    except BrokenExecutor:
                        raise RulespecError(
                            "a worker died; it may have run out of memory"
                        ) from None
                    if tick:
                        tick(task)

    def _note(self, task: Task, found: tuple[Any, float]) -> None:
        self.done[task] = found
        if task.obligation is not None and found[0].verdict == "holds":
            self._shown.add((task.owner, task.obligation))
        if self._decides(task, found[0]):
            skipped = {each for each in self._queue if each.owner == task.owner}
            skipped.discard(Task(task.owner))
            self._queue = deque(each for each in self._queue if each not in skipped)
            self._tasks[task.owner] = [t for t in self._tasks[task.owner] if t not in skipped]

    def _decides(self, task: Task, found: Any) -> bool:
        """A counterexample, or a game that answers a question."""
        if task.obligation is None:
            return self.theorems[task.owner].kind == "question" and bool(found)
        return bool(found.verdict == "fails")

    def _conclude(self) -> Iterator[Result]:
        for name, theorem in self.theorems.items():
            if name in self.results or theorem.is_support:
                continue
            owners = (*lemmas(theorem), theorem)
            tasks = [task for owner in owners for task in self._tasks[owner.name]]
            assumed = [self.results.get(each.name) for each in assumptions(theorem)]
            done = {task: self.done[task] for task in tasks if task in self.done}
            own = own_parts(theorem)
            is_decided = any(t.owner in own and self._decides(t, done[t][0]) for t in done)
            is_searching = Task(name) in tasks and Task(name) not in done
            is_complete = None not in assumed and len(done) == len(tasks)
            if is_searching or not (is_decided or is_complete):
                continue
            unproved = [each.name for each in assumed if each is not None and not each.ok]
            result = verdict(theorem, done, self.theorems, unproved, self.settings)
            if not result.ok and Task(name) not in done:
                self._tasks[name].append(Task(name))
                self._queue.appendleft(Task(name))
                continue
            self.results[name] = result
            yield result


def _tasks(theorem: Theorem) -> list[Task]:
    if theorem.kind in ("witness", "refuted"):
        return [Task(theorem.name)]
    return [
        Task(theorem.name, index, pins, case)
        for index, obligation in enumerate(obligations(theorem))
        for case, pins in enumerate(obligation.cases())
    ]


# A test file with many claims proves the game's invariant once.
_proved: dict[Theorem, Result] = {}


def prove(
    claim: Theorem | str,
    *,
    edition: Any = None,
    effort: int = Settings().effort,
    search: int = Settings().search,
) -> Result:
    """Settle one claim, or one theorem of the catalogue by name, and all that it assumes.

    `effort` limits z3 on each question, and `search` the moves tried in looking for a game.
    """
    if isinstance(claim, str):
        claim = read_word(claim, {each.name: each for each in catalogue()}, "a theorem")
    if not isinstance(claim, Theorem):
        raise InvalidInput("prove() takes a function under @invariant, @theorem or @question")
    settings = Settings(edition=edition, effort=effort, search=search)
    run = Run((claim,), settings)
    for name, theorem in run.theorems.items():
        if theorem in _proved and theorem is not claim:
            run.skip(name, _proved[theorem])
    for result in run.results_as_they_come():
        if result.status == "proved":
            _proved[run.theorems[result.name]] = result
    return run.results[claim.name]
