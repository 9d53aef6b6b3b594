"""The only place where the fuzzer reaches inside the prover."""

import sys
from contextlib import contextmanager
from functools import cache
from random import Random
from types import SimpleNamespace

import rulespec.verify.proving.checking  # noqa: F401  It is imported late, and must be patched.
from rulespec.contract.game import DECLARED
from rulespec.verify import runner, workers
from tests.fuzzing import toy

_PROVER = ("rulespec.symbolic", "rulespec.verify", "rulespec.games", "rulespec.records")


@cache
def _holders(name):
    """The prover's modules that have this name, their own or imported."""
    modules = [each for key, each in sys.modules.items() if key.startswith(_PROVER)]
    return [module for module in modules if name in vars(module)]


@contextmanager
def _everywhere(name, value):
    assert _holders(name), f"the prover no longer has {name}"
    before = [(module, vars(module)[name]) for module in _holders(name)]
    try:
        for module, _ in before:
            setattr(module, name, value)
        yield
    finally:
        for module, old in before:
            setattr(module, name, old)


def summaries_above(length):
    return _everywhere("LONG", length)


@contextmanager
def limits(moves, terms):
    """Shortens the prover's own check in CPython, and stops a formula that would take seconds.

    z3 is asked before any game is sought, or it would meet few false claims.
    """
    z3_first = _everywhere("looks_first", lambda settings: False)
    with _everywhere("MOVES", moves), _everywhere("MOST_TERMS", terms), z3_first:
        yield


@contextmanager
def out_of_order(seed):
    """As if four workers ran the tasks and finished in any order, but in this process."""
    random = Random(seed)

    def wait(running, timeout, return_when):
        return SimpleNamespace(done=[random.choice(list(running))])

    class ProofRun(runner.ProofRun):
        def _workers(self, jobs, files):
            return [workers.InProcess(self.theorems.__getitem__, self.settings) for _ in range(4)]

    with _everywhere("wait", wait), _everywhere("ProofRun", ProofRun):
        yield


@contextmanager
def toy_game():
    """No other test should meet the toy among the games."""
    try:
        yield toy.declare()
    finally:
        DECLARED.pop("toy", None)
