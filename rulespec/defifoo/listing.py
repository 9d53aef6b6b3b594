"""Listing legal moves quickly, from tables that the rule functions fill in.

No rule is written here. This module knows only how `objections` divides up, and so which
answers serve for many moves. tests/speed checks that the two agree.
"""

from functools import lru_cache
from itertools import compress

from rulespec.core.validation import vouch_for
from rulespec.defifoo.model import (
    CARDS,
    MOST_PLAYERS,
    SPACES,
    Board,
    FaceDown,
    Options,
    Player,
    Space,
    State,
    Table,
)
from rulespec.defifoo.moves import Forfeit, Move, Place
from rulespec.defifoo.rules.legality import (
    against_covering,
    against_space,
    has_yet_to_act,
    holds,
    is_running,
    is_seated,
    may_forfeit,
)

# The board is boiled down to one byte a space: its top card, or one of these.
_FREE, _CLOSED = len(CARDS), len(CARDS) + 1


def moves_of(state: State, seat: int) -> list[Move]:
    """By card, then by space, with each card's forfeit after its placements."""
    player = state.players[seat]
    if not (is_running(state) and is_seated(state, seat) and has_yet_to_act(player)):
        return []
    tops = bytearray(_tops(state.board))
    closed = _closed_spaces(state.options, state.continents)
    for each in state.players:
        for space in closed[None if each.face_down is None else each.face_down.space]:
            tops[space] = _CLOSED
    forfeits = may_forfeit(state, player)
    moves: list[Move] = []
    for card, (places, forfeit), covers in zip(CARDS, _moves(seat), _covers(state.options)):
        if holds(player, card):
            moves += compress(places, tops.translate(covers))
            if forfeits:
                moves.append(forfeit)
    return moves


_latest: tuple[Board | None, bytes] = (None, b"")


def _tops(board: Board) -> bytes:
    """The board lasts a whole round, so the latest one is worth remembering."""
    global _latest
    seen, tops = _latest
    if seen is not board:
        tops = bytes([stack[0].card if stack else _FREE for stack in board])
        _latest = board, tops
    return tops


@lru_cache(maxsize=MOST_PLAYERS)
def _moves(seat: int) -> tuple[tuple[tuple[Place, ...], Forfeit], ...]:
    """For each card, its placements and its forfeit."""
    moves = tuple(
        (tuple(Place(seat, card, space) for space in SPACES), Forfeit(seat, card)) for card in CARDS
    )
    for places, _ in moves:
        for place in places:
            vouch_for(place, Move)
    return moves


@lru_cache(maxsize=64)
def _covers(options: Options) -> tuple[bytes, ...]:
    """For each card, a table for `bytes.translate` that gives 1 for the tops it may go on."""
    return tuple(
        bytes(not against_covering(options, card, top) for top in (*CARDS, None)).ljust(256, b"\0")
        for card in CARDS
    )


class _ClosedSpaces(dict[Space | None, tuple[Space, ...]]):
    """The spaces that take no card at all while one lies face down on this space, or on none."""

    def __init__(self, options: Options, continents: Table) -> None:
        self.options, self.continents = options, continents

    def __missing__(self, claimed: Space | None) -> tuple[Space, ...]:
        face_down = None if claimed is None else FaceDown(CARDS[0], SPACES[claimed])
        player = Player(hand=(), pile=(), face_down=face_down, aside=())
        bare = State(self.options, self.continents, (0,), 1, (player,), ((),) * len(SPACES))
        closed = self[claimed] = tuple(space for space in SPACES if against_space(bare, space))
        return closed


_closed_spaces = lru_cache(maxsize=256)(_ClosedSpaces)
