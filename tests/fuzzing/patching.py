"""The only place where the fuzzer reaches inside the prover."""

import sys
from contextlib import ExitStack, contextmanager, nullcontext
from functools import cache
from random import Random
from types import SimpleNamespace

from attrs import make_class

import rulespec.verify.checking  # noqa: F401  The prover imports it late, and it must be patched.
from rulespec import games
from rulespec.core.interface import Game
from rulespec.verify import discovery, invariant, runner, tasks
from rulespec.verify.claims import Basis
from tests.fuzzing import oracle, toy


def _legal_moves(state):
    return [move for move in oracle.values(toy.Move) if toy.is_legal(state, move)]


_Nothing = make_class("Nothing", [], frozen=True)
_SETUPS = [setup for setup in oracle.values(toy.Setup) if toy.is_setup(setup)]

GAME = Game(
    name="toy",
    title="Toy",
    setup_type=toy.Setup,
    state_type=toy.State,
    move_type=toy.Move,
    options_type=_Nothing,
    view_type=toy.State,
    outcome_type=_Nothing,
    players=range(1, 2),
    new_setup=lambda players=1, seed=0, **rest: _SETUPS[seed % len(_SETUPS)],
    start=toy.deal,
    to_move=lambda state: (0,) if _legal_moves(state) else (),
    legal_moves=_legal_moves,
    broken_rules=lambda state, move: () if toy.is_legal(state, move) else ("illegal",),
    apply=toy.apply,
    view=lambda state, seat: state,
    outcome=lambda state: None,
    check_state=lambda state: None,
    read_move={str(move): move for move in oracle.values(toy.Move)}.get,
    expressible_moves=lambda state: iter(oracle.values(toy.Move)),
    read_header=None,
    write_header=lambda setup: [f"pile: {setup.pile}"],
    describe=repr,
    policies={"random": lambda state, random: random.choice(_legal_moves(state))},
    varied_setup=lambda random, **fixed: random.choice(_SETUPS),
)
BASIS = Basis(
    is_setup=toy.is_setup, deal=toy.deal, is_legal=toy.is_legal, apply=toy.apply, split=()
)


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
    """Shortens the prover's own check in CPython, and stops a formula that would take seconds."""
    with _everywhere("MOVES", moves), _everywhere("MOST_TERMS", terms):
        yield


@contextmanager
def out_of_order(seed):
    """As if four workers ran the tasks and finished in any order, but in this process."""
    random = Random(seed)

    def wait(running, return_when):
        return SimpleNamespace(done=[random.choice(list(running))])

    class Run(runner.Run):
        def results_as_they_come(self):
            return super().results_as_they_come(jobs=3, files=self.theorems)

    def work_by_name(theorems, task, settings):
        return tasks.work(theorems[task.owner], task, settings)

    with ExitStack() as stack:
        for each in (wait, Run, work_by_name):
            stack.enter_context(_everywhere(each.__name__, each))
        stack.enter_context(_everywhere("workers", lambda jobs: nullcontext(tasks.InProcess())))
        yield


@contextmanager
def toy_game():
    """Makes the toy a game that the prover can find by name."""
    names = (*games.game_names(), "toy")
    for name in names[:-1]:
        discovery.catalogue(name)  # What is imported now cannot keep a patched name.
    real = discovery.foundation
    with ExitStack() as stack:
        for name, module in {
            "rulespec.toy.game": SimpleNamespace(GAME=GAME),
            "rulespec.proofs.toy": SimpleNamespace(BASIS=BASIS),
        }.items():
            sys.modules[name] = module
            stack.callback(sys.modules.pop, name)
        stack.enter_context(_everywhere("game_names", lambda: names))
        well_formed = invariant("toy.well-formed")(toy.well_formed)
        foundation = _everywhere("foundation", lambda g: well_formed if g == "toy" else real(g))
        stack.enter_context(foundation)
        yield
