"""The order in which a claim is tried: games, then z3, then both with more effort.

It reads as if each task were done when it is asked for. One that is not done yet raises `Waiting`,
and the claim is tried again from the top when there is news. So a verdict does not depend on the
number of workers, or on which of them is quicker.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from attrs import evolve

from rulespec.symbolic.refusals import Refusal
from rulespec.verify import verdicts
from rulespec.verify.claims.declaring import Theorem, subject
from rulespec.verify.claims.extremes import bounded
from rulespec.verify.claims.vetting import citing, vet
from rulespec.verify.proving.obligations import Obligation, obligations, waits_for_a_search
from rulespec.verify.proving.support import assumptions, inherits, lemmas, own_parts
from rulespec.verify.results import Result
from rulespec.verify.search.budgeting import attempts
from rulespec.verify.settings import Settings
from rulespec.verify.tasks import Done, Task

Evidence = dict[Task, Done]

FARTHEST_BOUND = 256
"""How far beyond the best game a bound is looked for."""
_EARLY = 2
"""How many of a claim's searches are made before z3 has found it hard."""
_AT_ONCE = 2
"""How many of a claim's searches may run together, when z3 has no more work on it."""


class Waiting(Exception):
    """For these tasks, and for the results of these theorems."""

    def __init__(self, tasks: Iterable[Task] = (), theorems: Iterable[str] = ()) -> None:
        self.tasks, self.theorems = list(tasks), list(theorems)


class _Shown(Exception):
    """With what a search found."""


def looks_first(settings: Settings) -> bool:
    """Whether CPython tries to break a claim before z3 is asked."""
    return settings.search > 0


class Settling:
    """One try at one theorem. `may_search` is false if only a proof of it would be of use."""

    def __init__(
        self,
        theorem: Theorem,
        facts: tuple[str, ...],
        settings: Settings,
        done: Callable[[Task], Done | None],
        results: Mapping[str, Result],
        may_search: bool,
    ) -> None:
        self._facts, self._done, self._results = facts, done, results
        self._theorem, self._settings = theorem, settings.for_claim(theorem)
        self._may_search = may_search and any(map(subject, (theorem.claim, *theorem.also)))
        self._bound: int | None = None
        self._seen: Evidence = {}

    def result(self) -> Result:
        """Raises `Waiting`, or `Refusal` if the claim cannot be settled as it is written."""
        theorem = self._theorem
        if theorem.is_extreme:
            return self._extreme()
        if theorem.kind in ("witness", "refuted"):
            return self._witness()
        try:
            result = self._claim()
        except _Shown as shown:
            result = verdicts.by_game(theorem, shown.args[0], self._seen)
        return evolve(result, seconds=verdicts.seconds(self._seen))

    def _witness(self) -> Result:
        theorem, searches = self._theorem, self._searches()
        if theorem.records or theorem.plan or len(theorem.each) > 1 or self._settings.witness:
            searches = [Task(theorem.name, "search")]
        try:
            self._finish(searches)
        except _Shown as shown:
            return verdicts.by_search(theorem, shown.args[0], self._seen)
        return verdicts.by_search(theorem, self._found(searches[-1]), self._seen)

    def _claim(self) -> Result:
        """Raises `_Shown` as soon as a game settles it."""
        theorem, settings = self._theorem, self._settings
        every, sample = self._searches(), Task(theorem.name, "sample")
        if self._may_search and (settings.witness or looks_first(settings)):
            # A game's own theorems are many and seldom false, so they are only sampled.
            sampled = None if settings.witness or inherits(theorem) else self._found(sample)
            sampled = sampled if sampled and sampled.records else None
            is_sought = sampled or settings.witness or inherits(theorem)
            if game := (self._found(every[0]) if is_sought else None) or sampled:
                raise _Shown(game)

        try:
            result = self._by_proof(is_patient=not inherits(theorem))
        except Waiting as waiting:
            searching = self._unfinished(self._beside_z3() if waiting.tasks else [])
            raise Waiting([*searching[:1], *waiting.tasks], waiting.theorems) from None
        except Refusal:
            self._finish(every if theorem.kind == "question" else self._beside_z3())
            raise
        # The game that is shown must not depend on which of the two finishes first.
        if result.failure == "false":
            self._finish(self._beside_z3())
        # One broken invariant leaves a whole catalogue unknown, and a long search is slow.
        is_brief = result.status == "unknown" and not (
            inherits(theorem) or theorem.kind == "question"
        )
        if not result.ok and result.failure != "false":
            # Whichever of the two succeeds, the other cannot.
            searches = (every[:1] if is_brief else every) if self._may_search else []
            searching = self._unfinished(searches)
            try:
                result = self._by_proof(is_patient=True)
            except Waiting as waiting:
                raise Waiting([*searching[:1], *waiting.tasks], waiting.theorems) from None
            except Refusal:
                self._finish(searches)
                raise
            if not result.ok:
                self._finish(searches)
            if self._may_search and not result.ok and not is_brief:
                result = verdicts.with_no_game(theorem, result, settings)
        if result.ok and not theorem.is_support and (example := self._found(sample)):
            return verdicts.contradicted(result, example)
        return verdicts.with_notes(theorem, result, settings)

    def _searches(self) -> list[Task]:
        name, budget = self._theorem.name, self._settings.search
        return [Task(name, "search", attempt=each.number) for each in attempts(budget)]

    def _beside_z3(self) -> list[Task]:
        """The searches that start while it works. A claim that it finds hard may well be false."""
        if not (inherits(self._theorem) and self._may_search):
            return []
        return self._searches()[: None if _has(self._seen, "unknown") else _EARLY]

    def _finish(self, searches: list[Task]) -> None:
        """Returns only once all of them have found nothing."""
        if searching := self._unfinished(searches):
            raise Waiting(searching[:_AT_ONCE]) from None

    def _unfinished(self, searches: list[Task]) -> list[Task]:
        """Those to wait for. Raises `_Shown` with the game of the first in order that finds one."""
        waiting = []
        for task in searches:
            if (done := self._done(task)) is None:
                waiting.append(task)
            elif not waiting and self._found(task) and done.records:
                raise _Shown(done.found)
            elif done.records:
                break
        return waiting

    def _extreme(self) -> Result:
        theorem = self._theorem
        found = self._found(Task(theorem.name, "search"))
        result = verdicts.by_search(theorem, found, self._seen)
        if result.best is None or subject(theorem.claim) == ("record",):
            return verdicts.with_bound(theorem, result, None, None, self._seen)
        best, sign = result.best, 1 if theorem.kind == "highest" else -1

        def proof(gap: int) -> Result:
            self._bound = best + sign * gap
            self._theorem = bounded(theorem, self._bound)
            return self._by_proof(is_patient=False, by_induction=gap == 0)

        try:
            # Double the gap until a bound is proved, then halve it. `low` is known not to be.
            low, high = -1, 0
            hinted = -1 if theorem.bound is None else (theorem.bound - best) * sign
            if hinted > 0 and proof(hinted):
                low, high = hinted - 1, hinted
            while not proof(high) and high < FARTHEST_BOUND:
                low, high = high, max(4 * high, 1)
            while proof(high) and high - low > 1:
                middle = (low + high) // 2
                low, high = (low, middle) if proof(middle) else (middle, high)
            proved = proof(high)
        except Refusal as refusal:
            return verdicts.with_bound(theorem, result, None, None, self._seen, str(refusal))
        if proved and (example := self._found(Task(theorem.name, "sample", bound=self._bound))):
            return verdicts.contradicted(result, example)
        return verdicts.with_bound(theorem, result, proved or None, self._bound, self._seen)

    def _found(self, task: Task) -> Any:
        if (done := self._done(task)) is None:
            raise Waiting([task])
        self._seen[task] = done
        if done.refusal:
            raise Refusal(done.refusal)
        return done.found

    def _by_proof(self, is_patient: bool, by_induction: bool = True) -> Result:
        """Its cases, and all that they rest on. A fact that is not proved is done without."""
        theorem, facts = self._theorem, self._facts
        assumed = [each.name for each in assumptions(theorem)]
        while True:
            cases = self._own_cases(facts, is_patient, by_induction)
            inherited = _inherited(cases)
            if not _pass(cases):
                return verdicts.by_cases(theorem, cases, [], [])
            own = own_parts(theorem)
            others = [each for each in lemmas(theorem) if each.name not in own]
            try:
                cases |= self._cases(_goals(others), (), is_patient=True)
            except Waiting as waiting:
                raise Waiting(waiting.tasks, [*assumed, *inherited]) from None
            except Refusal:
                return verdicts.by_cases(theorem, cases, [], [each.name for each in others])
            if missing := [name for name in (*assumed, *inherited) if name not in self._results]:
                raise Waiting(theorems=missing)
            unproved = [name for name in assumed if not self._results[name].ok]
            wrong = {name for name in inherited if not self._results[name].ok}
            if unproved or not wrong:
                used = [self._results[name] for name in inherited]
                return verdicts.by_cases(theorem, cases, used, unproved)
            facts = tuple(name for name in facts if name not in wrong)

    def _own_cases(self, facts: tuple[str, ...], is_patient: bool, by_induction: bool) -> Evidence:
        theorem = self._theorem
        own = own_parts(theorem)
        goals = _goals([*(each for each in lemmas(theorem) if each.name in own), theorem])
        instead = [goal for goal in goals if goal[1].role == "instead"]
        usual = [goal for goal in goals if goal not in instead]
        if instead:
            tried = self._cases(instead, facts, is_patient=False)
            if is_patient and _has(tried, "unknown"):
                # More effort goes to the way that got further.
                others = self._cases(usual, facts)
                if _has(others, "fails") or (_has(tried, "holds") and not _pass(others)):
                    tried = self._cases(instead, facts, is_patient=True)
            if (_pass(tried) and _has(tried, "holds")) or not by_induction:
                needed = [goal for goal in usual if goal[1].role == "needed"]
                return tried | self._cases(needed, facts, is_patient)
        return self._cases(usual, facts, is_patient)

    def _cases(
        self,
        goals: Sequence[tuple[int, Obligation]],
        facts: tuple[str, ...],
        is_patient: bool = False,
    ) -> Evidence:
        """Up to the first that fails. The smallest table of each comes before the others."""
        listed = [each for goal in goals for each in self._tasks(*goal, facts, is_patient)]
        cases: Evidence = {}
        waiting = []
        for task, done in sorted(listed, key=lambda each: each[0].case > 0):
            if done is None:
                waiting.append(task)
                continue
            cases[task] = done
            # A game's own theorem goes on past a case that is unknown, as another may fail.
            goes_on = not inherits(self._theorem) and _has({task: done}, "unknown")
            if not (_pass({task: done}) or goes_on):
                break
        if waiting:
            raise Waiting(waiting, _inherited(cases) if _pass(cases) else ())
        self._seen |= cases
        for refusal in filter(None, (each.refusal for each in cases.values())):
            raise Refusal(refusal)
        return cases

    def _tasks(
        self, index: int, obligation: Obligation, facts: tuple[str, ...], is_patient: bool
    ) -> Iterator[tuple[Task, Done | None]]:
        """They go one at a time, until one shows that the premises can hold.

        If they may inherit, so do the first two and all of the smallest table's: the rest start
        from those facts.
        """
        is_own = obligation.owner is self._theorem
        bound, facts = (self._bound, facts) if is_own else (None, ())
        plan, has_held = _plan(obligation, index, bound, facts), False
        is_shown = is_patient and waits_for_a_search(obligation) and obligation.role != "instead"
        learnt: Evidence = {}
        for task in plan:
            if has_held:
                task = evolve(task, needs_premises=False, likely=(*_inherited(learnt),))
            # What is exported must not depend on the schedule.
            done = None if self._settings.export else self._done(task)
            if is_shown and done and _has({task: done}, "fails"):
                task = evolve(task, is_afresh=True)
                done = self._done(task)
            is_slow = done and _has({task: done}, "unknown") and (is_patient or not is_own)
            if is_slow or self._settings.export:
                task = evolve(task, is_thorough=True)
                done = self._done(task)
            yield task, done
            if not has_held or (facts and (task.players == plan[0].players or task.case < 2)):
                if done is None:
                    return
                learnt[task] = done
                has_held |= _has(learnt, "holds")


@lru_cache(maxsize=4096)
def _plan(
    obligation: Obligation, index: int, bound: int | None, facts: tuple[str, ...]
) -> list[Task]:
    task = Task(obligation.owner.name, "case", bound=bound, obligation=index, facts=facts)
    task = evolve(task, is_long=bool(obligation.owner.step) or "the move" in obligation.unknowns)
    with citing(obligation.owner.declared.claim):
        cases = obligation.cases()
    return [
        evolve(task, case=case, pins=pins, players=obligation.players(pins) or 0)
        for case, pins in enumerate(cases)
    ]


def check_plan(theorem: Theorem) -> None:
    """Raise `Refusal` for what is wrong with it that can be seen without running it."""
    with citing(theorem.claim):
        vet(theorem)
        for obligation in obligations(theorem):
            obligation.cases()


def _goals(theorems: Iterable[Theorem]) -> list[tuple[int, Obligation]]:
    found: list[tuple[int, Obligation]] = []
    for theorem in theorems:
        with citing(theorem.declared.claim):
            found += enumerate(obligations(theorem))
    return found


def _has(cases: Evidence, verdict: str) -> bool:
    return any(each.found and each.found.verdict == verdict for each in cases.values())


def _pass(cases: Evidence) -> bool:
    return all(each.found and each.found.passes for each in cases.values())


def _inherited(cases: Evidence) -> list[str]:
    found = (each.found.inherited for each in cases.values() if each.found)
    return list(dict.fromkeys(name for names in found for name in names))
