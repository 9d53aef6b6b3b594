"""Calls that the rule functions really meet, in the worked examples and the stored games."""

import inspect
import pkgutil
import sys
from collections import defaultdict
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from attrs import evolve

from rulespec import all_rules
from rulespec.core.bounds import Between, IntShape, RecordShape, TupleShape, _misfits, shape_of
from rulespec.core.tracing import trace
from rulespec.games import find_game
from rulespec.porting.codec.game_codec import codec_of
from rulespec.porting.vectors.stored import read_stored_game, stored_lines
from rulespec.rulebook.examples import all_examples, run_example
from rulespec.verify.claims.declaring import parameters

PLAYERS = 2
ONE_A_SEAT = ("players", "shuffles")
ENOUGH = 5


class RealCall(NamedTuple):
    arguments: tuple
    result: Any
    ways: frozenset
    """How this call and every call inside it came out, which stands for the branches taken."""
    callees: frozenset = frozenset()
    """The rule functions that it called itself."""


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
def shapes_of(function):
    """The shape of each parameter, with a bound wherever the interpreter needs one."""
    shapes = {name: bounded(shape_of(each)) for name, each in parameters(function).items()}
    if "players" in shapes:  # It is the end of a range.
        shapes["players"] = IntShape(Between(-1, 8))
    return shapes


def bounded(shape):
    if isinstance(shape, TupleShape) and shape.length.high is None:
        return evolve(shape, length=Between(0, 36 if isinstance(shape.item, RecordShape) else 6))
    return shape


def pins_of(function):
    return {f"{name}.{field}": PLAYERS for name in shapes_of(function) for field in ONE_A_SEAT}


def can_be_compared(function, arguments):
    rows = (getattr(each, f) for each in arguments for f in ONE_A_SEAT if hasattr(each, f))
    return all(len(row) == PLAYERS for row in rows) and not any(
        next(_misfits(each, shape, "", True), None)
        for each, shape in zip(arguments, shapes_of(function).values(), strict=True)
    )


def steps(name):
    """Things to ask of a game, each a function and its arguments.

    An example's last step is taken again here, since `run_example` hides it in a trace of its own.
    """
    game = find_game(name)
    codec = codec_of(game)
    for worked in map(run_example, all_examples(name)):
        if worked.before is not None and len(worked.before.players) == PLAYERS:
            yield game.apply, worked.before, worked.move
        if worked.after is not None and len(worked.after.players) == PLAYERS:
            yield game.to_move, worked.after
            yield game.outcome, worked.after
        if worked.earlier:
            yield game.series, outcomes(game, [*worked.earlier, worked.record])
    lines = stored_lines(codec)
    for line in lines:
        if "series" in line:
            records = [read_stored_game(codec, lines[number]).record for number in line["series"]]
            yield game.series, outcomes(game, records)
        elif "moves" not in line:  # A set-up to be refused.
            yield game.start, codec.read("setup", line["setup"])
        elif len(line["setup"]["shuffles"]) == PLAYERS:
            yield from steps_of_case(game, read_stored_game(codec, line))
    for function in codec.porting.edition_rules:
        yield (function,)


def outcomes(game, records):
    return [game.outcome(list(record.states())[-1]) for record in records]


def steps_of_case(game, case):
    states = list(case.record.states())
    for at, operation, more in case.probes:
        if operation == "start":
            yield game.start, case.record.setup
        elif operation == "outcome":
            yield game.outcome, states[at]
        elif operation in ("apply", "view"):
            yield getattr(game, operation), states[at], more


def empty_caches(name):
    """A cache that an earlier test has filled would keep the rules behind it from being called."""
    for module_name, module in list(sys.modules.items()):
        if module_name.startswith(f"rulespec.{name}."):
            for each in vars(module).values():
                if hasattr(each, "cache_clear"):
                    each.cache_clear()


def sort_of(result):
    """Tells results apart roughly: a small one by its value, and a tuple by its length."""
    if result is None or isinstance(result, int):
        return result
    return (tuple, len(result)) if type(result) is tuple else type(result)


def gather(name):
    """For each function, a few calls with different results for each set of ways that it went."""
    found = defaultdict(lambda: defaultdict(list))

    def note(call):
        ways = frozenset({(call.function, sort_of(call.result))}).union(*map(note, call.calls))
        alike = found[call.function][ways]
        arguments = tuple(call.arguments.values())
        is_new = len(alike) < ENOUGH and all(call.result != each.result for each in alike)
        if is_new and can_be_compared(call.function, arguments):
            callees = frozenset(each.function for each in call.calls)
            alike.append(RealCall(arguments, call.result, ways, callees))
        return ways

    to_take = list(steps(name))
    empty_caches(name)
    for step in to_take:
        for call in trace(*step, also=functions(name)).calls:
            note(call)
    return {
        function: [call for alike in found[function].values() for call in alike]
        for function in functions(name)
    }


real_calls = cache(gather)


def spread(calls):
    """A few of the calls, each time the one that differs most from those picked before it."""
    picked, ways = [], set()

    def novelty(call):
        return (
            all(call.result != each.result for each in picked),
            len(call.ways - ways),
        )

    while calls and len(picked) < ENOUGH and any(novelty(best := max(calls, key=novelty))):
        picked.append(best)
        ways |= best.ways
    # A function with a branch for each kind of move needs more.
    for call in calls:
        if call.callees.difference(*(each.callees for each in picked)):
            picked.append(call)
    return picked
