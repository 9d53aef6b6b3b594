"""What can be asked of a port, and what the reference answers."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import field, frozen

from rulespec.contract.game import AnyGame
from rulespec.core.errors import IllegalMove, InvalidInput
from rulespec.core.words import folded, quoted
from rulespec.porting.codec.game_codec import Codec

Values = dict[str, Any]
"""The arguments of a question or the parts of an answer, by key, as the game's own values."""

MOST_POSITIONS = 20_000
"""That the reference will visit for one `perft`, so that no request can keep it busy."""


@frozen
class Operation:
    """`takes` and `gives` are keys of a request and of its answer."""

    name: str
    takes: tuple[str, ...]
    gives: tuple[str, ...]
    answer: Callable[..., Values] = field(repr=False)
    may_refuse: bool = False
    needs: str = "state"
    """The kind of value that a game must have to offer it."""


def _start(codec: Codec, setup: Any) -> Values:
    return _unless_refused("state", codec.game.start, setup)


def _apply(codec: Codec, state: Any, move: Any) -> Values:
    try:
        return {"state": codec.game.apply(state, move)}
    except IllegalMove as illegal:
        return {"refused": [rule.id for rule in illegal.broken]}


def _legal(codec: Codec, state: Any) -> Values:
    return {"moves": sorted(codec.game.legal_moves(state), key=str)}


def _view(codec: Codec, state: Any, seat: int) -> Values:
    return {"view": codec.game.view(state, seat)}


def _outcome(codec: Codec, state: Any) -> Values:
    return {"outcome": codec.game.outcome(state)}


def _series(codec: Codec, outcomes: Sequence[Any]) -> Values:
    assert codec.game.series is not None
    return _unless_refused("series", codec.game.series, outcomes)


def _play(codec: Codec, setup: Any, moves: Sequence[Any]) -> Values:
    state = codec.game.start(setup)
    for move in moves:
        state = codec.game.apply(state, move)
    return {"state": state}


def _perft(codec: Codec, state: Any, depth: int) -> Values:
    if not 1 <= depth <= 100:
        raise InvalidInput("depth must be 1 to 100")
    game, left = codec.game, [MOST_POSITIONS]
    moves = sorted(game.legal_moves(state), key=str)
    return {"counts": {move: _lines(game, state, move, depth - 1, left) for move in moves}}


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


def _edition(codec: Codec, name: str) -> Values:
    for edition in codec.editions:
        if folded(edition.name) == folded(name):
            return {"edition": edition}
    raise InvalidInput(f"there is no edition named {quoted(name)}: pass its file with --edition")


def _unless_refused(key: str, function: Callable[[Any], Any], argument: Any) -> Values:
    try:
        return {key: function(argument)}
    except InvalidInput as error:
        if error.rule:
            return {"refused": [error.rule]}
        raise


OPERATIONS = {
    each.name: each
    for each in (
        Operation("edition", ("name",), ("edition",), _edition, needs="edition"),
        Operation("start", ("setup",), ("state",), _start, may_refuse=True),
        Operation("apply", ("state", "move"), ("state",), _apply, may_refuse=True),
        Operation("legal", ("state",), ("moves",), _legal),
        Operation("view", ("state", "seat"), ("view",), _view),
        Operation("outcome", ("state",), ("outcome",), _outcome),
        Operation("series", ("outcomes",), ("series",), _series, may_refuse=True, needs="series"),
        Operation("play", ("setup", "moves"), ("state",), _play),
        Operation("perft", ("state", "depth"), ("counts",), _perft),
    )
}


def operations_of(codec: Codec) -> list[str]:
    return [name for name, each in OPERATIONS.items() if each.needs in codec.types]
