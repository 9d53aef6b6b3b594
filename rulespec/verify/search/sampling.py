"""The last check before `proved`: CPython runs the claims on sampled games and arguments."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from attrs import evolve

from rulespec.contract.game import AnyGame
from rulespec.core.bounds import Shape, shape_of
from rulespec.records import Record
from rulespec.verify.claims.declaring import Theorem
from rulespec.verify.search.arguments import AtHand, parts_of
from rulespec.verify.search.auditing import Audit, Breach, at_hand, move_to_play, parts
from rulespec.verify.search.playing import sample

MOVES = 400
"""How many moves of sampled games a theorem is run on."""
TRIES_A_MOVE = 4
TRIES_ALONE = 256
"""How many combinations of values a claim that is about just its arguments is run on."""


def contradiction(theorem: Theorem, edition: Any) -> tuple[Breach, Record | None] | None:
    """Arguments on which it is false in CPython, with the game that gave them if there is one."""
    game, random = theorem.of, Random(0)

    def audit(most: int) -> Audit:
        def choose(values: AtHand, shapes: Sequence[Shape]) -> Iterable[tuple[Any, ...]]:
            return values.some(shapes, most, most // 4, random)

        return Audit([theorem], choose)

    for breach in audit(TRIES_ALONE).arguments(AtHand()):
        return breach, None
    watch, found = audit(TRIES_A_MOVE), list[Breach]()

    def breaches(setup: Any, moves: list[Any], states: list[Any]) -> Iterator[Breach]:
        latest = (states[-2], moves[-1], states[-1]) if moves else (states[0], None, None)
        yield from watch.step(*latest) if moves else watch.start(states[0])
        if "arguments" in parts(theorem):
            yield from watch.arguments(at_hand(*latest, setup, _series(game, states[-1])))

    def test(setup: Any, moves: list[Any], states: list[Any]) -> bool:
        found.extend(breaches(setup, moves, states))
        return bool(found)

    record = sample(game, test, MOVES, edition=edition) if _needs_games(theorem) else None
    return (found[0], record and _ending_in(found[0], record)) if found else None


def _ending_in(breach: Breach, record: Record) -> Record:
    """The record, with the move that breaks the claim in place of the one that was sampled."""
    with suppress(Exception):  # Under a broken rule.
        if (move := move_to_play(record.game, breach.claim, breach.arguments)) is not None:
            played = record.moves[: list(record.states()).index(breach.arguments[0])]
            return evolve(record, moves=(*played, move))
    return record


def _series(game: AnyGame, state: Any) -> Any:
    with suppress(Exception):  # Under a broken rule.
        if game.series and not game.to_move(state):
            return game.series([game.outcome(state)])
    return None


def _needs_games(theorem: Theorem) -> bool:
    """Whether it is about positions, or about something that they, moves or outcomes hold."""
    if theorem.ghost or parts(theorem).keys() != {"arguments"}:
        return True
    game = theorem.of
    types = game.setup_type, game.state_type, game.move_type, game.outcome_type
    in_play = frozenset().union(*(parts_of(shape_of(each)) for each in types))
    return any(parts_of(x) & in_play for _, shapes in parts(theorem)["arguments"] for x in shapes)
