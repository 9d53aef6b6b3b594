"""Putting mutants before a judge: one fork a mutant, likeliest killers first."""

import gc
import inspect
import linecache
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from importlib.machinery import SourceFileLoader
from itertools import islice
from types import CodeType
from typing import Any

from mutating.forks import HarnessError, in_fork, watching
from mutating.mutants import Mutant

MORE_CASES, MORE_FAILURES = 12, 2
"""How far to go on after a kill, to learn of more theorems that the mutant makes false."""


@dataclass(frozen=True)
class Failure:
    """The theorems that a case found to be false. Those that only raised are left out."""

    theorems: frozenset[str] = frozenset()

    def __bool__(self) -> bool:
        return False


@dataclass(frozen=True)
class Kill:
    """`by` is the first case to fail or, with none, what stopped the run."""

    by: str
    is_case: bool = True
    theorems: frozenset[str] = frozenset()


OUT_OF_TIME, UNLOADABLE = Kill("time", is_case=False), Kill("import", is_case=False)

Cases = dict[str, Callable[[], bool | Failure]]
"""Named checks, each of which says whether it passed."""
Judge = Callable[[Callable[[Cases], Any]], Any]
"""Imports the game, gathers its cases, and returns what the given function makes of them."""
Verdicts = dict[str, Kill | None]
"""For each mutant's name, what killed it, or None if it survived."""


class Unloadable(HarnessError):
    """The game cannot be imported."""


def try_mutants(judge: Judge, mutants: list[Mutant]) -> Verdicts:
    """Most mutants replace one function's code in a fork of a process that is ready to judge.

    That would miss whatever was computed from the function on the way there, such as a table. So
    those functions' mutants, and the constants', get a fresh import of the mutated source instead.
    """
    gc.freeze()
    verdicts, orders, limit = in_fork(lambda: _by_swapping(judge, mutants))
    rest = [mutant for mutant in mutants if mutant.name not in verdicts]
    if rest:
        _control(_by_importing(judge, _unchanged(rest[0]), [], limit))
    for mutant in rest:
        order = orders[_place(mutant)]
        verdicts[mutant.name] = killer = _by_importing(judge, mutant, order, limit)
        _learn(order, killer)
    return verdicts


def _by_swapping(judge: Judge, mutants: list[Mutant]) -> tuple[Verdicts, Any, float]:
    loading = ExitStack()
    used_while_loading = loading.enter_context(watching())

    def with_cases(cases: Cases) -> tuple[Verdicts, Any, float]:
        loading.close()
        gc.freeze()
        orders, seconds = in_fork(lambda: _survey(cases, {_place(each) for each in mutants}))
        limit, verdicts = 30 + 3 * seconds, {}

        def verdict(mutant: Mutant) -> Kill | None:
            def run() -> Kill | None:
                _swap(mutant)
                return _first_failure(cases, orders[_place(mutant)])

            return _within(run, limit)

        ready = [m for m in mutants if m.function and _place(m) not in used_while_loading]
        if ready:
            _control(verdict(_unchanged(ready[0])))
        for mutant in ready:
            verdicts[mutant.name] = killer = verdict(mutant)
            _learn(orders[_place(mutant)], killer)
        return verdicts, orders, limit

    return judge(with_cases)


def _survey(cases: Cases, places: set[Any]) -> tuple[dict[Any, list[str]], float]:
    """For each function, the cases that enter it, quickest first; and the time all cases take."""
    orders, seconds = defaultdict(list), {}
    for name, passes in cases.items():
        start = time.process_time()
        with watching() as entered:
            if not passes():
                raise HarnessError(f"{name} fails on the unmutated code")
        seconds[name] = time.process_time() - start
        for place in entered & places:
            orders[place].append(name)
    for order in orders.values():
        order.sort(key=seconds.get)
    return orders, sum(seconds.values())


def _compiled(mutant: Mutant) -> CodeType:
    """With its source on record, since listing moves is very slow for rules that it cannot read."""
    name = f"{mutant.path} (mutated)"
    linecache.cache[name] = len(mutant.source), None, mutant.source.splitlines(True), name
    return compile(mutant.source, name, "exec")


def _swap(mutant: Mutant) -> None:
    path = str(mutant.path)
    module = next(m for m in list(sys.modules.values()) if vars(m).get("__file__") == path)
    inspect.unwrap(getattr(module, mutant.function)).__code__ = next(
        code
        for code in _compiled(mutant).co_consts
        if isinstance(code, CodeType) and code.co_name == mutant.function
    )


def _by_importing(judge: Judge, mutant: Mutant, order: list[str], limit: float) -> Kill | None:
    def run() -> Kill | None:
        get_code, loaded = SourceFileLoader.get_code, []

        def get_mutated_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            if loader.path != str(mutant.path):
                return get_code(loader, name)
            loaded.append(name)
            return _compiled(mutant)

        SourceFileLoader.get_code = get_mutated_code
        try:
            killer = judge(lambda cases: _first_failure(cases, order))
        except Unloadable:
            killer = UNLOADABLE
        if not loaded:
            raise HarnessError(f"{mutant.path} was not imported from the mutated source")
        return killer

    return _within(run, limit)


def _first_failure(cases: Cases, likeliest: Iterable[str]) -> Kill | None:
    # The rest follow, because a cache can hide from the survey that a case rests on a function.
    results = ((name, cases[name]()) for name in dict.fromkeys((*likeliest, *cases)))
    for name, result in results:
        if isinstance(result, Failure) and result.theorems:
            more = (each for _, each in islice(results, MORE_CASES) if not each)
            theorems = [each.theorems for each in (result, *islice(more, MORE_FAILURES))]
            return Kill(name, theorems=frozenset().union(*theorems))
        if not result:
            return Kill(name)
    return None


def _within(run: Callable[[], Kill | None], limit: float) -> Kill | None:
    try:
        return in_fork(run, limit)
    except TimeoutError:
        return OUT_OF_TIME


def _learn(order: list[str], killer: Kill | None) -> None:
    if killer and killer.is_case:
        order.insert(0, killer.by)


def _place(mutant: Mutant) -> tuple[str, str | None]:
    return str(mutant.path), mutant.function


def _unchanged(mutant: Mutant) -> Mutant:
    return replace(mutant, source=mutant.path.read_text(encoding="utf-8"))


def _control(killer: Kill | None) -> None:
    if killer:
        raise HarnessError(f"a mutant that changes nothing was killed by {killer.by}")
