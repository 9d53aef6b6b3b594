"""The interpreter against CPython, on every function of both games' rules."""

import inspect
import pkgutil
from collections import defaultdict
from functools import cache
from importlib import import_module

import pytest
from attrs import evolve

from rulespec import all_rules
from rulespec.core.play import varied_game
from rulespec.core.shapes import Between, IntShape, RecordShape, TupleShape, _misfits, shape_of
from rulespec.core.tracing import trace
from rulespec.games import all_games, find_game
from rulespec.rulebook.examples import all_examples, run_example
from rulespec.verify.claims import parameters
from tests.symbolic.oracle import RandomModel, interpreted

pytestmark = pytest.mark.slow


@cache
def functions(game):
    package = import_module(f"rulespec.{game}.rules")
    modules = [f"{package.__name__}.{each.name}" for each in pkgutil.iter_modules(package.__path__)]
    found = [
        each
        for name in modules
        for each in vars(import_module(name)).values()
        if inspect.isfunction(each) and each.__module__ == name
    ]
    return tuple(dict.fromkeys([*found, *(r.function for r in all_rules(game) if r.function)]))


@cache
def real_calls(name):
    """For each function, arguments that it met in the examples and in two-player games."""
    game = find_game(name)

    def play():
        for example in all_examples(name):
            run_example(example)
        for seed in range(4):
            _, _, states = varied_game(game, seed, players=2)
            game.outcome(states[-1])

    calls = defaultdict(dict)
    for call in trace(play, also=functions(name)).walk():
        # Calls with different results are likely to have taken different branches.
        result = call.result
        kind = (
            result if len(repr(type(result))) < 20 or result is None else len(calls[call.function])
        )
        calls[call.function].setdefault(kind, tuple(call.arguments.values()))
    return calls


def bounded(shape):
    is_open = isinstance(shape, TupleShape) and shape.length.high is None
    return (
        evolve(shape, length=Between(0, 36 if isinstance(shape.item, RecordShape) else 6))
        if is_open
        else shape
    )


def seats(arguments):
    for each in arguments:
        for field in ("players", "shuffles"):
            if hasattr(each, field):
                return len(getattr(each, field))
    return 2


CASES = [
    pytest.param(game.name, each, id=f"{game.name}.{each.__name__}")
    for game in all_games()
    for each in functions(game.name)
]


@pytest.mark.parametrize(("game", "function"), CASES)
def test_a_rule_function_means_what_it_means_in_cpython(game, function):
    shapes = {name: bounded(shape_of(each)) for name, each in parameters(function).items()}
    if "players" in shapes:  # It is the end of a range, which needs a bound.
        shapes["players"] = IntShape(Between(-1, 8))
    pins = {f"{name}.{field}": 2 for name in shapes for field in ("players", "shuffles")}
    met = [
        each
        for each in real_calls(game)[function].values()
        if seats(each) == 2 and inside(each, shapes)
    ]
    with interpreted(function, shapes, pins) as run:
        for arguments in met[:: len(met) // 5 + 1]:
            run.compare(run.model_of(arguments))
        # Nonsense too, where the functions raise.
        for roll in range(3):
            run.compare(RandomModel(roll))


def inside(arguments, shapes):
    return not any(next(_misfits(a, s, "", True), None) for a, s in zip(arguments, shapes.values()))
