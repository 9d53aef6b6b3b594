"""Drawing only what an example is about: the board, and the players of whom it states a fact."""

from collections.abc import Sequence, Set

from rulespec.book.svg import Picture
from rulespec.core.words import seat_name
from rulespec.defifoo.book.picture import draw_parts, draw_state
from rulespec.defifoo.model import State
from rulespec.defifoo.moves import Move

_PARTS = {
    **dict.fromkeys(("hand", "holds", "pile", "played", "face down", "cards"), "hand"),
    "aside": "aside",
}
"""The part of a picture that shows each of a seat's facts."""
_OF_EVERYONE = {"to-move", "youngest first"}


def pictures(states: Sequence[State], move: Move | None, facts: Set[str]) -> list[Picture]:
    drawn = []
    for number, state in enumerate(states):
        before, coming = (states[number - 1], None) if number else (state, move)
        parts = [
            {part for fact, part in _PARTS.items() if f"{seat_name(seat)} {fact}" in facts}
            | ({"hand"} if coming and coming.seat == seat else set())
            for seat in range(len(state.players))
        ]
        if facts & _OF_EVERYONE or (coming and not any(parts)):
            drawn.append(draw_state(state, before=before, move=coming))
        else:
            drawn.append(draw_parts(state, before, coming, parts))
    return drawn
