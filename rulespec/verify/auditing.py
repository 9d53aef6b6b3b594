"""Running the same claims that z3 proves on real positions, in CPython."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import Any

import attrs

from rulespec.core.shapes import IntShape, OneOf, RecordShape, Shape, TupleShape, shape_of
from rulespec.games import game_of
from rulespec.symbolic.premises import holds
from rulespec.verify.claims import Claim, Theorem, subject
from rulespec.verify.discovery import catalogue
from rulespec.verify.obligations import further


def audit(state: Any) -> tuple[str, ...]:
    """The names of the theorems that this position breaks."""
    return _broken(_proved(game_of(state).name), state)


def audit_move(before: Any, move: Any) -> tuple[str, ...]:
    """The names of the theorems about moves that this legal move breaks."""
    game = game_of(before)
    return _broken(_proved(game.name), before, move, game.apply(before, move))


def audit_game(state: Any, moves: Iterable[Any]) -> Iterator[tuple[str, ...]]:
    """For a deal and each move from it, the theorems broken: those that need history too."""
    game = game_of(state)
    watch = Watch(_proved(game.name))
    yield watch.start(state)
    for move in moves:
        before, state = state, game.apply(state, move)
        yield watch.step(before, move, state)


class Watch:
    """Follows one game from its deal, carrying the theorems' ghosts along."""

    def __init__(self, theorems: Sequence[Theorem]) -> None:
        self._theorems = theorems
        self._ghosts: dict[tuple[Theorem, tuple[Any, ...]], Any] = {}

    def start(self, state: Any) -> tuple[str, ...]:
        self._ghosts = {
            (each, rest): each.ghost.start(state, *rest)
            for each in self._theorems
            if each.ghost
            for rest in further_values(each.claim, (state,), skip=1)
        }
        return self._check(state)

    def step(self, before: Any, move: Any, after: Any) -> tuple[str, ...]:
        self._ghosts = {
            (each, rest): each.ghost.update(history, before, move, after, *rest)
            for (each, rest), history in self._ghosts.items()
            if each.ghost
        }
        broken = _broken(self._theorems, before, move, after) + self._check(after)
        return tuple(dict.fromkeys(broken))

    def _check(self, state: Any) -> tuple[str, ...]:
        haunted = (
            each.name
            for (each, rest), history in self._ghosts.items()
            if not _is_true(each.claim, state, history, *rest)
        )
        return tuple(dict.fromkeys((*_broken(self._theorems, state), *haunted)))


@cache
def _proved(game: str) -> tuple[Theorem, ...]:
    return tuple(each for each in catalogue(game) if each.expected == "proved")


def _broken(theorems: Sequence[Theorem], *about: Any) -> tuple[str, ...]:
    return tuple(
        each.name
        for each in theorems
        if not all(
            _is_true(claim, *about[:taken], *rest)
            for claim, taken, skip in _parts(each, is_move=len(about) > 1)
            for rest in further_values(claim, about, skip)
        )
    )


@cache
def _parts(theorem: Theorem, is_move: bool) -> list[tuple[Claim, int, int]]:
    """Its claims about a position or a move, and how many arguments that gives each.

    A claim about `state, move` is about any move, so it is run on the one that was played.
    """
    parts = []
    for claim in theorem.also if theorem.ghost else (theorem.claim, *theorem.also):
        taken = len(subject(claim))
        takes_a_move = taken == 1 and list(further(claim))[:1] == ["move"]
        if taken and is_move == (taken > 1 or takes_a_move):
            parts.append((claim, taken + takes_a_move, int(takes_a_move)))
    return parts


def _is_true(claim: Claim, *arguments: Any) -> bool:
    try:
        return holds(claim, *arguments)
    except Exception:  # As for the prover, a claim that raises is false.
        return False


def further_values(
    claim: Claim, about: tuple[Any, ...], skip: int = 0
) -> Iterator[tuple[Any, ...]]:
    """Values to try for a claim's further parameters: all, or those in `about` or its outcome."""
    return product(*(_values(shape, about) for shape in _further_shapes(claim, skip)))


@cache
def _further_shapes(claim: Claim, skip: int) -> tuple[Shape, ...]:
    return tuple(map(shape_of, further(claim, skip).values()))


def _values(shape: Shape, about: tuple[Any, ...]) -> Iterable[Any]:
    if isinstance(shape, OneOf):
        return shape.values
    if isinstance(shape, IntShape):
        low = shape.bounds.low or 0
        return range(low, low + 8 if shape.bounds.high is None else shape.bounds.high + 1)
    if isinstance(shape, TupleShape):
        game = game_of(about[-1])
        result, fields = game.outcome(about[-1]), getattr(shape_of(game.outcome_type), "fields", {})
        return [getattr(result, name) for name in fields if result and fields[name] is shape]
    options = getattr(shape, "options", (shape,))
    classes = tuple(each.cls for each in options if isinstance(each, RecordShape))
    return dict.fromkeys(_instances(about, classes)) if classes else ()


def _instances(value: Any, classes: tuple[type, ...]) -> Iterator[Any]:
    pending = [value]
    while pending:
        each = pending.pop()
        cls: Any = type(each)
        if cls in classes:
            yield each
        elif cls is tuple:
            pending += each
        else:
            pending += [getattr(each, name) for name in _field_names(cls)]


@cache
def _field_names(cls: type) -> tuple[str, ...]:
    return tuple(attrs.fields_dict(cls)) if attrs.has(cls) else ()
