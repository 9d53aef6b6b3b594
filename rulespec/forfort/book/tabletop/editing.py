"""Changing a sketch: cards are tapped into place, and the rest is chosen from lists."""

from collections.abc import Iterable, Iterator

from rulespec.book.narration import joined
from rulespec.book.tabletop import Ask, Face, Setting, Sketch, possible_if
from rulespec.core.language import _
from rulespec.core.words import seat_name
from rulespec.forfort.book.names import effect_name
from rulespec.forfort.book.tabletop.board import card_face, place
from rulespec.forfort.book.tabletop.filling_in import (
    armies_of,
    edition_of,
    fill_in,
    plainest_first,
    spare_cards,
    turnings,
)
from rulespec.forfort.book.tabletop.moves import ask_heading, locations
from rulespec.forfort.cards import ARMY, BUILDER_CAMP, EFFECTS, HELPING_CAMP, Card, in_order
from rulespec.forfort.geometry import HEADINGS, Location
from rulespec.forfort.model import HAND_SIZE, HELPING_CAMPS, Army, State
from rulespec.forfort.rules.armies import points_along_an_edge
from rulespec.forfort.rules.building import arrows_of, fits_location, is_wall
from rulespec.forfort.rules.scoring import is_out
from rulespec.forfort.rules.setup import faces


def edit(sketch: Sketch, ask: Ask) -> Sketch:
    tools: dict[str, Card | str] = {"wall": "wall", "remove": "remove", str(ARMY): ARMY}
    if not sketch.is_finished:
        cards = (BUILDER_CAMP, HELPING_CAMP, *in_order(faces(edition_of(sketch).deck))[::-1])
        tools |= {str(card): card for card in cards}
    tool = ask(_("Which card?"), tools, _tool_face)
    places: dict[str, tuple[int, Location | str]] = {**locations(sketch.players)}
    for seat in range(0 if sketch.is_finished or tool == "wall" else sketch.players):
        places[place(seat, "discards")] = seat, "discards"
        if tool not in (BUILDER_CAMP, HELPING_CAMP):
            places |= {place(seat, f"hand-{index}"): (seat, "hand") for index in range(HAND_SIZE)}
    question = _("Tap a card to take it off.") if tool == "remove" else _("Tap where it lies.")
    seat, at = ask(question, places)
    key = place(seat, at)
    if tool == "remove":
        return _without_army(sketch, seat, at).stating(key, *sketch.items(key)[1:])
    if isinstance(at, Location) and tool == ARMY:
        return _with_army(sketch, ask, seat, at)
    if isinstance(at, Location) and tool == "wall":
        spare = plainest_first(faces(spare_cards(sketch, seat)))
        walls = [card for card in spare if is_wall(card) and fits_location(card, at)]
        possible_if(walls, _("{seat} has no wall of that shape left.", seat=seat_name(seat)))
        tool = walls[0]
    return sketch.stating(key, *[tool, *sketch.items(key)][: HAND_SIZE if at == "hand" else None])


def _tool_face(tool: Card | str) -> Face:
    if isinstance(tool, Card):
        return card_face(tool)
    return Face(_("Any wall") if tool == "wall" else _("Remove"))


def _with_army(sketch: Sketch, ask: Ask, fort: int, at: Location) -> Sketch:
    owner, *others = (seat for seat in range(sketch.players) if seat != fort)
    if others:
        owners = {seat_name(seat): seat for seat in (owner, *others)}
        owner = ask(_("Whose Army?"), owners, lambda seat: Face(seat_name(seat)))
    if sketch.is_finished:
        heading = next(each for each in HEADINGS if points_along_an_edge(at, each))
    else:
        heading = ask_heading(ask)
    return _stating_armies(sketch, owner, [*armies_of(sketch, owner), Army(fort, at, heading)])


def _without_army(sketch: Sketch, fort: int, at: Location | str) -> Sketch:
    for owner in range(sketch.players):
        kept = [x for x in armies_of(sketch, owner) if (x.fort, x.location) != (fort, at)]
        sketch = _stating_armies(sketch, owner, kept)
    return sketch


def _stating_armies(sketch: Sketch, owner: int, armies: Iterable[Army]) -> Sketch:
    spelled = (f"{seat_name(each.fort)} {each.location} {each.heading}" for each in armies)
    return sketch.stating(place(owner, "armies"), *spelled)


def settings(sketch: Sketch) -> Iterator[Setting]:
    state = fill_in(sketch)
    seats = {seat_name(seat): seat_name(seat) for seat in range(sketch.players)}
    if not sketch.is_finished:
        yield Setting("turn", _("Whose turn"), seats, seat_name(state.turn))
        powers = {"": _("none"), **{str(each): effect_name(each) for each in EFFECTS}}
        yield Setting("waiting", _("Power waiting"), powers, sketch.facts.get("waiting", ""))
    elif "turn" in sketch.facts or all(map(is_out, state.players)):
        seats = {"": _("nobody"), **seats}
        yield Setting("turn", _("Last turn taken alone by"), seats, sketch.facts.get("turn", ""))
    for seat in range(sketch.players):
        yield from _seat_settings(sketch, state, seat)


def _seat_settings(sketch: Sketch, state: State, seat: int) -> Iterator[Setting]:
    player = state.players[seat]
    sizes = {str(n): str(n) for n in range(len(state.edition.deck) - HAND_SIZE + 1)}
    yield Setting(place(seat, "dungeon"), _("Dungeon cards"), sizes, str(len(player.dungeon)), seat)
    reserves = {str(n): str(n) for n in range(HELPING_CAMPS + 1)}
    yield Setting(place(seat, "reserve"), _("Reserve"), reserves, str(player.reserve), seat)
    if arrows_of(player) and not sketch.is_finished:
        backs = dict.fromkeys(way for each in state.edition.deck for way in turnings(each.arrows))
        values = {" ".join(map(str, way)): joined(way) for way in backs}
        chosen = " ".join(map(str, arrows_of(player)))
        yield Setting(place(seat, "arrows"), _("Arrows"), values, chosen, seat)
