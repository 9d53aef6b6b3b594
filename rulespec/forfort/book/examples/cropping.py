"""Drawing only what an example is about: what it states, aims at, or has put in a fort."""

from collections.abc import Sequence, Set

from rulespec.book.svg import Picture
from rulespec.core.words import seat_name
from rulespec.forfort.book.picture import aim_of, draw_parts, draw_state
from rulespec.forfort.cards import BUILDER_CAMP
from rulespec.forfort.geometry import DUNGEON, LOCATIONS
from rulespec.forfort.model import Phase, State
from rulespec.forfort.moves import Camp, Mason, Move, Power

_PARTS = {
    **{str(at): "fort" for at in LOCATIONS},
    "arrows": "dungeon",
    "dungeon": "dungeon",
    "points": "dungeon",
    "hand": "hand",
    "holds": "hand",
    "discards": "discards",
}
"""The part of a picture that shows each of a seat's facts."""


def pictures(states: Sequence[State], move: Move | None, facts: Set[str]) -> list[Picture]:
    parts = [_parts(states, seat, move, facts) for seat in range(len(states[0].players))]
    drawn = []
    for number, state in enumerate(states):
        before, coming = (states[number - 1], None) if number else (state, move)
        shown = [
            each if player.discards else each - {"discards"}
            for each, player in zip(parts, state.players)
        ]
        if coming and not isinstance(coming, Camp | Power):
            shown[coming.seat] = shown[coming.seat] | {"hand"}
        if any(shown):
            drawn.append(draw_parts(state, before, coming, shown))
        else:
            drawn.append(draw_state(state, before=before, move=coming))
    return drawn


def _parts(states: Sequence[State], seat: int, move: Move | None, facts: Set[str]) -> set[str]:
    parts = {part for fact, part in _PARTS.items() if f"{seat_name(seat)} {fact}" in facts}
    if any(_has_more_than_its_camp(state, seat) for state in states):
        parts.add("fort")
    if move and (aim := aim_of(move))[0] == seat and aim[1] is not None:
        parts.add("dungeon" if aim[1] == DUNGEON else "fort")
    if move and move.seat == seat and isinstance(getattr(move, "aim", None), Mason):
        parts.add("discards")
    if any(state.phase == Phase.CAMPS for state in states) and "to-move" in facts:
        parts |= {"fort"} if move else {"fort", "hand"}
    # Who is out, and so who plays next and who scores, is read from the dungeons.
    is_late = any(not each.dungeon for each in states[-1].players) or "winners" in facts
    if is_late or ("to-move" in facts and len(states[0].players) > 2):
        parts.add("dungeon")
    return parts


def _has_more_than_its_camp(state: State, seat: int) -> bool:
    cards = {card for stack in state.players[seat].fort for card in stack}
    is_invaded = any(army.fort == seat for player in state.players for army in player.armies)
    return is_invaded or bool(cards - {BUILDER_CAMP})
