"""Settling a generated claim with `prove`, and comparing the verdict with the truth."""

import linecache
import re
import sys
import traceback
import warnings
from collections import Counter
from contextlib import contextmanager, nullcontext
from random import Random
from types import ModuleType
from unittest.mock import patch

from attrs import define, evolve, field, frozen

from rulespec.core.errors import InvalidInput
from rulespec.verify import Result, prove
from tests.fuzzing import about_arguments, about_games, oracle, patching, toy

IMPORTS = """\
from rulespec.verify import Ghost, assume, invariant, question, refuted, theorem, witness
from tests.fuzzing.vocabulary import *

"""
EFFORT = 20_000_000
SEARCH = 200
MOST_TERMS = 50_000


@frozen
class Verdict:
    """The status is a result's, `refused` for `InvalidInput`, or `crashed` for another error."""

    status: str
    reason: str
    result: Result | None = None


@contextmanager
def _loaded(source):
    module = ModuleType("fuzzed")
    file = module.__file__ = f"{module.__name__}.py"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    sys.modules[module.__name__] = module
    try:
        exec(compile(source, file, "exec"), vars(module))
        yield module
    finally:
        del sys.modules[module.__name__]
        linecache.cache.pop(file, None)


def settle(case):
    order = nullcontext() if case.schedule is None else patching.out_of_order(case.schedule)
    try:
        with order, patching.summaries_above(case.long), _loaded(IMPORTS + case.source) as module:
            if case.earlier:
                place, name, value = case.earlier
                owner = toy if place == "toy" else module
                with patch.object(owner, name, eval(value, vars(owner))):
                    prove(module.main, effort=EFFORT, search=SEARCH)
            result = prove(module.main, effort=EFFORT, search=SEARCH)
    except InvalidInput as error:
        return Verdict("refused", str(error))
    except Exception:
        return Verdict("crashed", traceback.format_exc(limit=-4))
    return Verdict(result.status, result.reason or "", evolve(result, seconds=0))


def _is_rightly_unknown(case, verdict):
    """It met a limit, or may have met an error past the stop of `any` or `all` on a long tuple."""
    has_an_excuse = "its limit" in verdict.reason or re.search(r"\b(any|all)\(", case.template)
    return verdict.status == "unknown" and bool(has_an_excuse)


def fault_in(case, kind, verdict, truth):
    """What is wrong with a verdict, if anything."""
    status = verdict.status
    asks = kind in ("question", "witness")
    is_true = truth.false_of is None and truth.raises_on is None
    if status == "crashed":
        return "an internal error"
    if verdict.reason.startswith("FAULT IN THE PROVER"):
        return "z3 proved it, and the prover's own check in CPython did not agree"
    if truth.misleads_on is not None and status != "refused":
        return "a tuple display, a string or a function was taken for a truth value"
    if status == "proved" and truth.raises_on is not None:
        return "proved, but it raises"
    if status == "proved" and (truth.true_of if asks else truth.false_of) is not None:
        return "proved, but it is false"
    if not truth.is_exact:
        return None
    if status == "witnessed" and truth.true_of is None:
        return "witnessed, but it cannot happen"
    if status == "refuted" and is_true:
        return "refuted, but it is true"
    if status == "failed" and is_true and not asks:
        if verdict.result.records:
            return "a game is said to break it, but it is true"
        if case.family == "arguments" and not truth.is_vacuous:
            return "failed, but it is true"
    if (
        status == "unknown"
        and case.family == "arguments"
        and not _is_rightly_unknown(case, verdict)
    ):
        return "unknown, though it is small and should be translated exactly"
    return None


def _differ(case, first, second, change):
    if change == "schedule":
        return (first.status, first.result) != (second.status, second.result)
    statuses = {first.status, second.status}
    # A split fixes a tuple's length, and the prover reads more of what is done with such a tuple.
    if change == "split" and "refused" in statuses:
        return False
    return len(statuses) > 1 and not any(_is_rightly_unknown(case, x) for x in (first, second))


@frozen
class Fault:
    seed: int
    what: str
    case: object
    details: str

    def __str__(self):
        notes = [f"seed {self.seed}: {self.what}", self.details, f"LONG = {self.case.long}"]
        if self.case.earlier:
            notes.append("It was first proved with {}.{} = {}".format(*self.case.earlier))
        lines = (line for note in notes for line in note.splitlines())
        return "".join(f"# {line}\n" for line in lines) + IMPORTS + self.case.source


@define
class Tally:
    verdicts: Counter = field(factory=Counter)
    """By family and status."""
    respelled: int = 0
    """How many claims were settled a second time, with other names, split or schedule."""
    faults: list = field(factory=list)

    def add(self, other):
        self.verdicts += other.verdicts
        self.respelled += other.respelled
        self.faults += other.faults


def case_for(random):
    case = (about_games if random.random() < 0.2 else about_arguments).write(random)
    if case.splits and random.random() < 0.12:
        case = case.with_a_split(random)
    return case.renamed(random) if random.random() < 0.5 else case


def _twins(random, case, verdict):
    """Changes that must not matter, each with the case so changed."""
    # Enumeration has judged any other verdict on a claim about just its arguments.
    is_judged = case.family == "arguments" and verdict.status in ("proved", "failed")
    if case.names and not is_judged:
        yield "names", evolve(case, names={})
    if case.split and not is_judged:
        yield "split", evolve(case, split=())
    if (case.split or case.family != "arguments") and random.random() < 0.15:
        yield "schedule", evolve(case, schedule=random.randrange(1000))


def try_seed(seed, tally):
    random = Random(seed)
    case = case_for(random)
    declared = oracle.run(case.source)["main"]
    truth = oracle.truth_of(declared, case.returns_a_display)
    verdict = settle(case)
    tally.verdicts[case.family, verdict.status] += 1
    if what := fault_in(case, declared.kind, verdict, truth):
        tally.faults.append(Fault(seed, what, case, f"{verdict.status}: {verdict.reason}\n{truth}"))
        return
    for change, twin in _twins(random, case, verdict):
        tally.respelled += 1
        other = settle(twin)
        if what := fault_in(twin, declared.kind, other, truth):
            tally.faults.append(Fault(seed, what, twin, f"{other.status}: {other.reason}\n{truth}"))
        elif _differ(case, verdict, other, change):
            details = f"{verdict}\nwith the {change} changed: {other}"
            tally.faults.append(Fault(seed, f"the verdict depends on the {change}", case, details))


def fuzz(seeds, stop_at_a_fault=False):
    tally = Tally()
    with patching.toy_game(), patching.limits(SEARCH, MOST_TERMS), warnings.catch_warnings():
        warnings.simplefilter("ignore", SyntaxWarning)  # Such as for `1 is None`.
        for seed in seeds:
            try_seed(seed, tally)
            if tally.faults and stop_at_a_fault:
                break
    return tally
