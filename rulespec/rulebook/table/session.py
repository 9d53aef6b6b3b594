"""All that is on the table, and its link. A link may come from anyone, so reading one checks it."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from attrs import asdict, fields_dict, frozen

from rulespec.contract.game import AnyGame
from rulespec.core.errors import InvalidInput
from rulespec.rulebook.table.words import Say

MODES = TRY, SCORE, PLAY = "try", "score", "play"
STAGES = SETTING, MOVING, ANSWERED = "setting", "moving", "answered"
EVERYONE = -1

_PREFIX = "t1="
"""Another format would take another number, so that old links can still be read."""
_MOST_BYTES = 100_000


@frozen(kw_only=True)
class Session:
    """Moves start from the record's header in `deal` or, without one, from the laid-out `facts`."""

    game: str
    mode: str = TRY
    stage: str = SETTING
    """Laying out or choosing a deal; choosing a move; or reading the answer to the last one."""
    players: int = 0
    options: tuple[str, ...] = ()
    """Like `hit=top-card`."""
    edition: str = ""
    facts: tuple[str, ...] = ()
    """Like `a1: P2 wood`."""
    deal: str = ""
    moves: tuple[str, ...] = ()
    at: int = 0
    """How many of the moves have been made. The rest have been undone."""
    bots: tuple[str, ...] = ()
    """For each seat a policy's name, or nothing for a person."""
    viewer: int = EVERYONE


def fresh(game: AnyGame, mode: str) -> Session:
    return Session(game=game.name, mode=mode if game.book.tabletop else PLAY)


def write_link(session: Session) -> str:
    """What follows the `#`. The compression's checksum tells a damaged link from another game."""
    stated = asdict(session, filter=lambda field, value: value != field.default)
    data = json.dumps(stated, separators=(",", ":")).encode()
    if len(data) > _MOST_BYTES:
        raise InvalidInput(Say.TOO_LARGE())
    return _PREFIX + urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def read_link(game: AnyGame, link: str) -> Session:
    if link in ("", *MODES):
        return fresh(game, link or TRY)
    try:
        # A page that steps through a game adds the move that it has reached.
        packed, has_move, at = link.partition("&at=")
        session = _unpacked(packed, {"at": int(at)} if has_move else {})
    except (ValueError, TypeError, RecursionError, zlib.error):
        raise InvalidInput(Say.DAMAGED()) from None
    if session.game != game.name:
        raise InvalidInput(Say.OTHER_GAME(title=game.title))
    return session


def _unpacked(link: str, changes: dict[str, Any]) -> Session:
    stream = zlib.decompressobj()
    data = stream.decompress(urlsafe_b64decode(link.removeprefix(_PREFIX) + "=="), _MOST_BYTES + 1)
    items = dict(json.loads(data)).items()
    stated: dict[str, Any] = {k: tuple(v) if type(v) is list else v for k, v in items}
    session = Session(**stated | changes)
    blank = Session(game="")
    for name in fields_dict(Session):
        value = getattr(session, name)
        parts = value if type(value) is tuple else ()
        if type(value) is not type(getattr(blank, name)) or {*map(type, parts)} - {str}:
            raise TypeError(name)
    is_in_range = session.mode in MODES and session.stage in STAGES
    if not (stream.eof and is_in_range and 0 <= session.at <= len(session.moves)):
        raise ValueError(link)
    return session
