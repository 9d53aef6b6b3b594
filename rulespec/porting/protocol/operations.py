"""What can be asked of a port, and what the reference answers."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

from attrs import frozen

from rulespec.contract.game import AnyGame
from rulespec.core.errors import IllegalMove, InvalidInput
from rulespec.core.words import quoted
from rulespec.porting.codec.game_codec import Codec
from rulespec.porting.protocol.following import follow

Values = dict[str, Any]
"""The arguments of a question or the parts of an answer, by key, as the game's own values."""

MOST_POSITIONS = 20_000
"""The reference visits no more for one `perft`, so that no request can keep it busy."""


@frozen
class Operation:
    """`takes` are the keys of a request, and `gives` is the key of its answer."""

    takes: tuple[str, ...]
    gives: str
    compute: Callable[..., Any]
    may_refuse: bool = False

    def answer(self, codec: Codec, given: Values) -> Values:
        try:
            return {self.gives: self.compute(codec, *(given[key] for key in self.takes))}
        except (IllegalMove, InvalidInput) as error:
            if not (self.may_refuse and error.rule):
                raise
            ids = [rule.id for rule in error.broken] if isinstance(error, IllegalMove) else []
            return {"refused": ids or [error.rule]}


def states_of(codec: Codec, setup: Any, moves: Sequence[Any]) -> list[Any]:
    """The position as dealt, then the one after each move."""
    return list(accumulate(moves, codec.game.apply, initial=codec.game.start(setup)))


def _legal(codec: Codec, state: Any) -> list[Any]:
    return sorted(codec.game.legal_moves(state), key=str)


def _perft(codec: Codec, state: Any, depth: int) -> dict[Any, int]:
    if not 1 <= depth <= 100:
        raise InvalidInput("depth must be 1 to 100")
    left = [MOST_POSITIONS]
    return {move: _lines(codec.game, state, move, depth - 1, left) for move in _legal(codec, state)}


def _lines(game: AnyGame, state: Any, move: Any, more: int, left: list[int]) -> int:
    """The ways to play this move and exactly `more` after it."""
    if more == 0:
        return 1
    left[0] -= 1
    if left[0] < 0:
        raise InvalidInput(f"too deep: the limit is {MOST_POSITIONS:,} positions to visit")
    state = game.apply(state, move)
    moves = game.legal_moves(state)
    return len(moves) if more == 1 else sum(_lines(game, state, m, more - 1, left) for m in moves)


def _edition(codec: Codec, name: str) -> Any:
    if (edition := codec.edition_named(name)) is not None:
        return edition
    raise InvalidInput(f"there is no edition named {quoted(name)}: pass its file with --edition")


OPERATIONS = {
    "edition": Operation(("name",), "edition", _edition),
    "start": Operation(("setup",), "state", lambda c, *x: c.game.start(*x), may_refuse=True),
    "apply": Operation(("state", "move"), "state", lambda c, *x: c.game.apply(*x), may_refuse=True),
    "legal": Operation(("state",), "moves", _legal),
    "view": Operation(("state", "seat"), "view", lambda c, *x: c.game.view(*x)),
    "outcome": Operation(("state",), "outcome", lambda c, *x: c.game.outcome(*x)),
    "series": Operation(("outcomes",), "series", lambda c, *x: c.game.series(*x), may_refuse=True),
    "play": Operation(("setup", "moves"), "state", lambda *x: states_of(*x)[-1]),
    "perft": Operation(("state", "depth"), "counts", _perft),
    "follow": Operation(
        ("setup", "steps"), "answers", lambda c, *x: follow(c.game, *x), may_refuse=True
    ),
}


def operations_of(codec: Codec) -> list[str]:
    """All of them, less those about editions or series if the game has none."""
    return [name for name in OPERATIONS if name in codec.types or name not in ("edition", "series")]
