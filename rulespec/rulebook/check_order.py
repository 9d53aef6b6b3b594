"""The order in which a game checks each kind of move, found by watching `objections` run.

The moves watched are a sample: those of the worked examples and of a few seeded games, and one of
each wording that the notation allows. A check that none of them reaches is not listed.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from graphlib import TopologicalSorter
from typing import Any, NamedTuple

from rulespec.authoring.spelling import dashed
from rulespec.contract.game import AnyGame
from rulespec.contract.play import varied_game
from rulespec.core.bounds import classes_of
from rulespec.core.rules import Rule
from rulespec.core.tracing import Call, trace
from rulespec.rulebook.examples import all_examples, run_example

_GAMES = 3


class Step(NamedTuple):
    rule: Rule
    is_conditional: bool
    """Whether it applies to only some moves of this kind."""
    cuts_short: bool
    """Whether later checks are skipped when it fails."""


Watched = dict[Rule, bool]
"""The checks of one move in the order they ran, and whether each passed."""


@cache
def check_order(game: AnyGame) -> dict[str, list[Step]]:
    """By kind of move, such as `use ram`."""
    played = _watch(game, _played(game))
    gates = {rule for runs in played.values() for rule in _gates(runs)}
    spelled, order = _watch(game, _spelled(game)), {}
    for kind in sorted({*played, *spelled}):
        runs = played[kind] + spelled[kind]
        whole = [run for run in runs if all(run[rule] for rule in gates & run.keys())]
        order[kind] = [
            Step(rule, any(rule not in run for run in whole), rule in gates)
            for rule in _merged(runs)
        ]
    return order


def kind_of(move: Any) -> str:
    return " ".join(dashed(each.__name__) for each in classes_of(move))


def _watch(game: AnyGame, samples: Iterable[tuple[Any, Any]]) -> dict[str, list[Watched]]:
    kinds = defaultdict(list)
    for state, move in samples:
        kinds[kind_of(move)].append(dict(_checks(trace(game.rules.objections, state, move).calls)))
    return kinds


def _spelled(game: AnyGame) -> Iterator[tuple[Any, Any]]:
    """These are mostly illegal, and reach the checks of moves that are seldom played."""
    states = varied_game(game, 0)[2]
    state = states[len(states) // 2]
    seats = game.to_move(state)
    moves = (move for move in game.notation.expressible_moves(state) if move.seat in seats)
    by_words = {(*re.findall(" [-a-z]+", str(move)),): move for move in moves}
    return ((state, move) for move in by_words.values())


def _played(game: AnyGame) -> Iterator[tuple[Any, Any]]:
    worked = [each for each in map(run_example, all_examples(game.name)) if each.move]
    yield from ((each.before, each.move) for each in worked)
    played = [state for seed in range(_GAMES) for state in varied_game(game, seed)[2][::4]]
    for number, state in enumerate([each.before for each in worked] + played):
        moves = defaultdict(list)
        for move in game.legal_moves(state):
            moves[kind_of(move)].append(move)
        yield from ((state, alike[number % len(alike)]) for alike in moves.values())


def _checks(calls: Iterable[Call]) -> Iterator[tuple[Rule, bool]]:
    """What a check asks of other checks is its own affair, so only the outermost count."""
    for call in calls:
        cited = [rule for rule in call.rules if rule.refusal]
        yield from ((rule, call.result) for rule in cited) if cited else _checks(call.calls)


def _merged(runs: list[Watched]) -> list[Rule]:
    """One order that every run keeps to."""
    earlier = {rule: set[Rule]() for run in runs for rule in run}
    for run in map(list, runs):
        for index, rule in enumerate(run):
            earlier[rule].update(run[:index])
    return list(TopologicalSorter(earlier).static_order())


def _gates(runs: list[Watched]) -> Iterator[Rule]:
    """The checks that, having failed, were followed by less than follows them in any legal move."""

    def after(rule: Rule, run: Watched) -> set[Rule]:
        return set([*run][[*run].index(rule) :])

    legal = [run for run in runs if all(run.values())]
    for run in runs:
        for rule in [each for each, passed in run.items() if not passed][-1:]:
            whole = [after(rule, each) for each in legal if rule in each]
            if whole and not any(each <= after(rule, run) for each in whole):
                yield rule
