"""Running theorems' tasks, in parallel if asked, and drawing the verdicts.

A theorem's tasks have a fixed order, and its verdict is the one that doing them in that order
would give. So it does not depend on the number of workers, or on which of them is quicker.
"""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import nullcontext
from threading import RLock
from typing import Any
from weakref import WeakKeyDictionary

from attrs import evolve

from rulespec.contract.game import AnyGame
from rulespec.core.errors import InvalidInput, RulespecError
from rulespec.core.words import read_word
from rulespec.games import game_in
from rulespec.records import Record
from rulespec.symbolic.refusals import Refusal
from rulespec.verify.claims.declaring import Theorem, subject
from rulespec.verify.claims.discovery import about, catalogue
from rulespec.verify.claims.vetting import citing, vet
from rulespec.verify.proving.obligations import (
    assumptions,
    lemmas,
    obligations,
    own_parts,
    with_support,
)
from rulespec.verify.results import Result
from rulespec.verify.settings import Settings
from rulespec.verify.tasks import Done, InProcess, Task, work, work_by_name, workers
from rulespec.verify.verdicts import refused, verdict


class ProofRun:
    """Settles some theorems and all that they assume."""

    def __init__(self, theorems: tuple[Theorem, ...], settings: Settings) -> None:
        self.theorems = with_support(theorems)
        self.settings = settings
        self.done: dict[Task, Done] = {}
        self.results: dict[str, Result] = {}
        self.refusals: dict[str, str] = {}
        """For each claim that cannot be settled as it is written, why not."""
        self._asked = {each.name for each in theorems}
        self._rank = {name: rank for rank, name in enumerate(self.theorems)}
        self._tasks = {name: self._plan(each) for name, each in self.theorems.items()}
        tasks = (task for each in self._tasks.values() for task in each)
        self._queue = sorted(tasks, key=self._order)
        self._unsettled = {
            name: {each.name for each in (theorem, *lemmas(theorem), *assumptions(theorem))}
            for name, theorem in self.theorems.items()
            if not theorem.is_support
        }
        self._has_premises: set[tuple[str, int]] = set()
        self._requested: set[Task] = set()

    def _order(self, task: Task) -> tuple[Any, ...]:
        # Sampling answers most questions long before the solver would. Then come a game's first
        # cases: they are its smallest, and show that premises can hold.
        owner = self.theorems[task.owner]
        is_asking = owner.kind == "question" and task.job == "search"
        place = self._rank[task.owner], task.obligation, task.case
        return not is_asking, owner.game, task.case > 0, place

    def _plan(self, theorem: Theorem) -> list[Task]:
        try:
            with citing(theorem.claim):
                vet(theorem)
                cases = [
                    Task(theorem.name, "case", index, case, pins)
                    for index, obligation in enumerate(obligations(theorem))
                    for case, pins in enumerate(obligation.cases())
                ]
        except Refusal as refusal:
            self.refusals[theorem.name] = str(refusal)
            return []
        is_sought = theorem.kind in ("witness", "refuted", "question")
        is_sought |= theorem.name == self.settings.witness_for
        return sorted([Task(theorem.name, "search")] * is_sought + cases, key=self._order)

    @property
    def size(self) -> int:
        return sum(map(len, self._tasks.values()))

    def put_first(self, theorems: tuple[Theorem, ...]) -> None:
        """Start with these theorems' own cases and lemmas, not with what they assume."""
        first = {name for theorem in theorems for name in own_parts(theorem)}
        self._queue.sort(key=lambda task: task.owner not in first)

    def reuse(self, done: dict[Task, Done]) -> None:
        """Take what an earlier run found."""
        self.done |= done
        self._queue = [task for task in self._queue if task not in done]

    def results_as_they_come(
        self, jobs: int = 0, files: tuple[str, ...] = (), tick: Callable[[Task], None] | None = None
    ) -> Generator[Result, None, None]:
        """With no `jobs` the work is done in this process. Workers load claims from `files`."""
        running: dict[Future[Done], Task] = {}
        news = set(self.theorems)
        with workers(jobs) if jobs else nullcontext(InProcess()) as pool:
            while True:
                yield from self._conclude(news)
                if self._asked <= self.results.keys():
                    return
                while len(running) <= jobs and (task := self._next(list(running.values()))):
                    how = (work_by_name, files) if jobs else (work, self.theorems[task.owner])
                    running[pool.submit(*how, task, self.settings)] = task
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    task = running.pop(future)
                    news.add(task.owner)
                    try:
                        self._note(task, future.result())
                    except BrokenExecutor:
                        raise RulespecError(
                            "a worker died; it may have run out of memory"
                        ) from None
                    if tick:
                        tick(task)

    def _next(self, running: list[Task]) -> Task | None:
        """An obligation's cases go one at a time, until one shows that its premises can hold."""
        waiting = {(t.owner, t.obligation) for t in running if t.job == "case" and t.needs_premises}
        for task in self._queue:
            key = task.owner, task.obligation
            if task.job != "case" or key not in waiting:
                self._queue.remove(task)
                return evolve(task, needs_premises=key not in self._has_premises)
        return None

    def _note(self, task: Task, done: Done) -> None:
        self.done[task] = done
        if task.job == "case" and done.found and done.found.verdict == "holds":
            self._has_premises.add((task.owner, task.obligation))
        tasks = self._tasks[task.owner]
        if self._decides(task) and task in tasks:
            later = set(tasks[tasks.index(task) + 1 :])
            self._tasks[task.owner] = [each for each in tasks if each not in later]
            self._queue = [each for each in self._queue if each not in later]

    def _decides(self, task: Task) -> bool:
        """A refusal, a counterexample, or a game that answers a question."""
        done = self.done[task]
        if task.job == "case" and not done.refusal:
            return bool(done.found.verdict == "fails")
        return bool(done.refusal or done.found)

    def _evidence(self, theorem: Theorem) -> tuple[list[Task], list[str]] | None:
        """The tasks that settle it, and what it rests on that is not proved. None if too soon."""
        own = (task for name in own_parts(theorem) for task in self._tasks[name])
        tasks = sorted(own, key=self._order)
        for index, task in enumerate(tasks):
            if task not in self.done:
                return None
            if self._decides(task):
                return tasks[: index + 1], []
        tasks = [task for each in (*lemmas(theorem), theorem) for task in self._tasks[each.name]]
        assumed = [each.name for each in assumptions(theorem)]
        if not all(t in self.done for t in tasks) or not self.results.keys() >= set(assumed):
            return None
        unread = [each.name for each in lemmas(theorem) if each.name in self.refusals]
        return tasks, [name for name in assumed if not self.results[name].ok] + unread

    def _conclude(self, news: set[str]) -> Iterator[Result]:
        """The verdicts that have become possible, given news of these theorems and lemmas."""
        for name, needs in list(self._unsettled.items()):
            if needs & news and (result := self._result(self.theorems[name])) is not None:
                self.results[name] = result
                news.add(name)
                del self._unsettled[name]
                needed = set().union(*self._unsettled.values()) - self.results.keys()
                self._queue = [task for task in self._queue if task.owner in needed]
                yield result
        news.clear()

    def _result(self, theorem: Theorem) -> Result | None:
        if theorem.name in self.refusals:
            return refused(theorem, self.refusals[theorem.name])
        if (evidence := self._evidence(theorem)) is None:
            return None
        tasks, unproved = evidence
        while True:
            done = {task: self.done[task] for task in tasks}
            for refusal in filter(None, (each.refusal for each in done.values())):
                self.refusals[theorem.name] = refusal
                return refused(theorem, refusal)
            result = verdict(theorem, done, self.theorems, unproved, self.settings)
            check = _second_opinion(theorem, result)
            if check is None or check in tasks:
                return result
            if check not in self.done:
                if check not in self._requested:
                    self._requested.add(check)
                    self._queue.insert(0, check)
                return None
            tasks = [*tasks, check]


def _second_opinion(theorem: Theorem, result: Result) -> Task | None:
    """CPython tries to contradict a proof, and to find a game for what was not proved."""
    if result.status == "proved":
        return Task(theorem.name, "sample")
    is_about_games = any(map(subject, (theorem.claim, *theorem.also)))
    is_new = not result.ok and not result.records and is_about_games
    return Task(theorem.name, "search") if is_new else None


# A test file with many claims proves the game's invariant once.
_proved: WeakKeyDictionary[Theorem, dict[Task, Done]] = WeakKeyDictionary()
# The interpreter's tables belong to the whole process.
_one_at_a_time = RLock()


def prove(
    claim: Theorem | str,
    *,
    game: AnyGame | None = None,
    edition: Any = None,
    effort: int = Settings().effort,
    search: int = Settings().search,
    players: int | None = None,
    options: Any = None,
    witness: Record | None = None,
) -> Result:
    """Settle one claim, or one theorem of the catalogue by name, and all that it assumes.

    `effort` limits z3 on each question, and `search` the moves tried in looking for a game.
    `players` and `options` limit that search, and never a proof. A `witness` is a game of your
    own that answers the question or breaks the claim.
    With a variant as `game`, the claim is settled under its house rules.
    """
    with _one_at_a_time:
        if isinstance(claim, str):
            known = {each.name: each for each in catalogue(game_in(claim))}
            claim = read_word(claim, known, "a theorem")
        if not isinstance(claim, Theorem) or claim.is_support:
            raise InvalidInput("prove() takes a function under @invariant, @theorem or @question")
        (claim,) = about(game, (claim,))
        settings = Settings(edition=edition, effort=effort, search=search)
        run = ProofRun((claim,), settings.searching((claim,), players, options, witness))
        for name, theorem in run.theorems.items():
            earlier = _proved.get(theorem, {})
            cases = (done.found for task, done in earlier.items() if task.job == "case")
            if name != claim.name and all(x.still_holds() for x in cases):
                run.reuse(earlier)
        for result in run.results_as_they_come():
            if result.name in run.refusals:
                raise InvalidInput(f"{result.name}: {run.refusals[result.name]}")
            if result.status == "proved":
                theorem = run.theorems[result.name]
                for each in (theorem, *lemmas(theorem)):
                    own = {task: done for task, done in run.done.items() if task.owner == each.name}
                    _proved[each.declared] = own
        return run.results[claim.name]
