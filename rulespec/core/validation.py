"""Refusing hand-built nonsense before it reaches a rule, cheaply enough for every move."""

from collections.abc import Iterable
from random import Random
from typing import Any, TypeVar

from rulespec.core.bounds import expect, fits
from rulespec.core.errors import InvalidInput
from rulespec.core.integers import as_int, with_ints

T = TypeVar("T")

# Moves are immutable, so one that passed stays good. Holding it keeps its id from being reused.
# Without this, random play is 2% slower.
_checked: dict[int, tuple[object, Any]] = {}
_MOST_REMEMBERED = 20_000


def expect_state(state: object, state_type: type) -> None:
    """Only the class is checked: a game's `check_state` looks inside."""
    if type(state) is not state_type:
        expect(state, state_type, "state")


def expect_move(move: T, move_type: Any) -> T:
    """The move to use in its place, whose numbers are plain."""
    known = _checked.get(id(move))
    if known is None or known[1] is not move_type:
        if not fits(move, move_type):
            move = with_ints(move, move_type)
            expect(move, move_type, "move")
        if len(_checked) >= _MOST_REMEMBERED:
            _checked.clear()
        _checked[id(move)] = move, move_type
    return move


def expect_seat(seat: Any, players: int) -> int:
    """The seat as a plain number."""
    number = seat if type(seat) is int else as_int(seat)
    if type(number) is not int or not 0 <= number < players:
        raise InvalidInput(f"there is no seat {number!r}: the seats are 0 to {players - 1}")
    return number


def as_tuple(items: Iterable[T], name: str) -> tuple[T, ...]:
    """The items in their order. A set has none, and text, bytes and a dict are not lists."""
    if isinstance(items, str | bytes | set | frozenset | dict) or not isinstance(items, Iterable):
        raise InvalidInput(f"{name} must be a list or a tuple, not a {type(items).__name__}")
    return tuple(items)


def player_count(players: int | None, shuffles: tuple[Any, ...] | None, seed: int | None) -> int:
    """The number of players that the arguments of a new game ask for: 2 if they do not say."""
    if (players := as_int(players)) is not None:
        expect(players, int, "players")
    if shuffles is None:
        return 2 if players is None else players
    if seed is not None:
        raise InvalidInput("give a seed or shuffles, not both")
    if players not in (None, len(shuffles)):
        raise InvalidInput(f"{players} players need {players} shuffles, not {len(shuffles)}")
    return len(shuffles)


def shuffler(seed: int | None) -> Random:
    seed = as_int(seed)
    # `Random` drops the sign, so -1 would deal the game of 1.
    if seed is not None and (type(seed) is not int or seed < 0):
        raise InvalidInput(f"seed must be a whole number from 0 up, not {seed!r}")
    return Random(seed)
