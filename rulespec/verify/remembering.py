"""What a run takes from the cache, and what it leaves there.

Of a case, only that it passed is believed, or that a way of proving the claim led nowhere. A game
is replayed, and a counterexample that will be shown is found afresh.
"""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

from attrs import evolve

from rulespec.verify.claims.declaring import Theorem
from rulespec.verify.claims.extremes import bounded
from rulespec.verify.proving.cache import Cache
from rulespec.verify.proving.fingerprints import Fingerprints
from rulespec.verify.proving.obligations import obligations
from rulespec.verify.results import CaseResult
from rulespec.verify.settings import Settings
from rulespec.verify.tasks import Done, Task


def is_replayed(theorem: Theorem) -> bool:
    """Whether its search only replays the games that come with it."""
    return bool(theorem.records) and not theorem.plan


class Memory:
    def __init__(self, cache: Cache, named: Callable[[str], Theorem], settings: Settings) -> None:
        self._cache, self._named, self._settings = cache, named, settings
        self.fingerprint = Fingerprints()

    def recall(self, task: Task) -> Done | Task:
        """What it found before, or else the task, perhaps with a game to try first."""
        entries = self._entries(task)
        if task.job != "case":
            # Two attempts may have found a game at once. The earlier one's was shown.
            if games := [each for each in reversed(entries) if each["game"]]:
                return evolve(task, hint=min(games, key=lambda each: each["attempt"])["game"])
            return Done(None, is_cached=True) if entries and not task.attempt else task
        for each in entries:
            if "with" in each:
                if self._is_a_trial(task) and each["with"] == self._fingerprints(task.facts):
                    return Done(CaseResult(each["verdict"]), is_cached=True)
                continue
            inherited = each["inherited"]
            is_current = all(
                name in task.facts and self.fingerprint(self._named(name)) == fingerprint
                for name, fingerprint in inherited.items()
            )
            if is_current and not (task.needs_premises and each["verdict"] == "unsat"):
                found = CaseResult(each["verdict"], rules={*each["rules"]}, inherited=(*inherited,))
                return Done(found, is_cached=True)
        return task

    def keep(self, task: Task, done: Done) -> None:
        if done.refusal or done.is_cached or not (key := self._key(task)):
            return
        theorem, found = self._theorem(task), done.found
        facts = {x: self.fingerprint(self._named(x)) for x in getattr(found, "inherited", ())}
        if done.fingerprints not in (None, {task.owner: self.fingerprint(theorem), **facts}):
            return
        entry: dict[str, Any] = {"task": self._name(task)}
        if task.job == "case":
            if found.passes and all(facts.values()):
                said = {"verdict": found.verdict, "rules": sorted(found.rules), "inherited": facts}
                self._cache.add(key, entry | said)
            elif self._is_a_trial(task) and (every := self._fingerprints(task.facts)):
                self._cache.add(key, entry | {"verdict": found.verdict, "with": every})
        elif found is None:
            # If that is out of date, the claim only goes to z3 sooner. Only the first is kept.
            if not task.attempt and theorem.kind in ("invariant", "theorem", "question"):
                self._cache.add(key, entry | {"game": None})
        elif task.job == "search" and len(done.records) == 1:
            self._cache.add(key, entry | {"game": done.records[0], "attempt": task.attempt or 0})

    def _is_a_trial(self, task: Task) -> bool:
        """Whether it is one way among several to a proof, so that its failure is never shown."""
        is_optional = obligations(self._theorem(task))[task.obligation].role == "instead"
        return not task.is_thorough and (is_optional or task.bound is not None)

    def _fingerprints(self, names: tuple[str, ...]) -> str | None:
        found = [self.fingerprint(self._named(name)) for name in names]
        return sha256(ascii(found).encode()).hexdigest() if all(found) else None

    def _theorem(self, task: Task) -> Theorem:
        return bounded(self._named(task.owner), task.bound)

    def _key(self, task: Task) -> str | None:
        theorem = self._theorem(task)
        is_offered = task.job == "search" and (
            self._settings.for_claim(theorem).witness or is_replayed(theorem)
        )
        is_exported = task.job == "case" and self._settings.export
        return None if is_offered or is_exported else self.fingerprint(theorem)

    def _entries(self, task: Task) -> list[Any]:
        key, name = self._key(task), self._name(task)
        return [each for each in self._cache.read(key) if each["task"] == name] if key else []

    def _name(self, task: Task) -> str:
        """Of the task, with the settings that bear on it."""
        if task.job == "case":
            return f"case {task.obligation} {task.pins} {self._settings.effort}"
        theorem = self._theorem(task)
        settings = self._settings.for_claim(theorem)
        edition = self.fingerprint.of_value(settings.edition_for(theorem.of))
        where = settings.fixed, theorem.each, theorem.of, edition
        digest = sha256(ascii(where).encode()).hexdigest()[:16]
        return f"{task.job} {settings.search} {digest}"
