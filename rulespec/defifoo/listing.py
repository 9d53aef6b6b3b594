"""Listing legal moves: candidates, filtered by the one definition of legality."""

from collections.abc import Sequence

from rulespec.defifoo.model import CARDS, MOST_PLAYERS, SPACES, State
from rulespec.defifoo.moves import Forfeit, Move, Place
from rulespec.defifoo.rules.legality import objections

_CANDIDATES: list[list[list[Move]]] = [
    [[*(Place(seat, card, space) for space in SPACES), Forfeit(seat, card)] for card in CARDS]
    for seat in range(MOST_PLAYERS)
]


def moves_of(state: State, seat: int) -> Sequence[Move]:
    """By card, then by space, with each card's forfeit after its placements."""
    return [
        move
        for card in dict.fromkeys(state.players[seat].hand)
        for move in _CANDIDATES[seat][card]
        if not objections(state, move)
    ]
