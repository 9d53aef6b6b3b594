"""Refusing hand-built nonsense before it reaches a rule, cheaply enough for every move."""

from collections.abc import Iterable
from typing import Any, TypeVar

from rulespec.core.bounds import expect
from rulespec.core.errors import InvalidInput

T = TypeVar("T")

# Moves are immutable, so one that passed stays good. Holding it keeps its id from being reused.
# Without this, random play is 2% slower.
_checked: dict[int, tuple[object, Any]] = {}
_MOST_REMEMBERED = 20_000


def expect_state(state: object, state_type: type) -> None:
    """Only the class is checked: a game's `check_state` looks inside."""
    if type(state) is not state_type:
        expect(state, state_type, "state")


def expect_move(move: object, move_type: Any) -> None:
    known = _checked.get(id(move))
    if known is None or known[1] is not move_type:
        expect(move, move_type, "move")
        if len(_checked) >= _MOST_REMEMBERED:
            _checked.clear()
        _checked[id(move)] = move, move_type


def expect_seat(seat: int, players: int) -> None:
    if type(seat) is not int or not 0 <= seat < players:
        raise InvalidInput(f"there is no seat {seat!r}: the seats are 0 to {players - 1}")


def as_tuple(items: Iterable[T], name: str) -> tuple[T, ...]:
    """The items in their order. A set has none, and text, bytes and a dict are not lists."""
    if isinstance(items, str | bytes | set | frozenset | dict) or not isinstance(items, Iterable):
        raise InvalidInput(f"{name} must be a list or a tuple, not a {type(items).__name__}")
    return tuple(items)


def player_count(players: int | None, shuffles: tuple[Any, ...] | None, seed: int | None) -> int:
    """The number of players that the arguments of a new game ask for: 2 if they do not say."""
    if players is not None:
        expect(players, int, "players")
    if shuffles is None:
        return 2 if players is None else players
    if seed is not None:
        raise InvalidInput("give a seed or shuffles, not both")
    if players not in (None, len(shuffles)):
        raise InvalidInput(f"{players} players need {players} shuffles, not {len(shuffles)}")
    return len(shuffles)
