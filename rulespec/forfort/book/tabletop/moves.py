"""The taps that make a move. They offer wrong targets too, so that the rules can say why not."""

from collections.abc import Iterator, Sequence
from functools import cache

from rulespec.book.narration import Sentence, said
from rulespec.book.tabletop import Ask, Face
from rulespec.core.language import _
from rulespec.core.words import seat_name
from rulespec.forfort.book.names import effect_name, heading_name
from rulespec.forfort.book.tabletop.board import card_face, place
from rulespec.forfort.cards import ARMY, EFFECTS, TREBUCHETS, Card, Effect, Symbol, effect_of
from rulespec.forfort.geometry import DUNGEON, HEADINGS, LOCATIONS, Heading, Location, Target
from rulespec.forfort.model import Phase
from rulespec.forfort.moves import (
    Build,
    Camp,
    Discard,
    Drawbridge,
    Invade,
    Mason,
    Move,
    Power,
    Ram,
    Repel,
    Siege,
    Trebuchet,
    TrebuchetPower,
    Use,
)
from rulespec.forfort.rules.secrets import View

_ARROWS = dict(zip(HEADINGS, "↑→↓←"))


def compose(view: View, ask: Ask) -> Move:
    seat = view.seat
    if view.phase == Phase.CAMPS:
        return Camp(seat, _own_location(view, ask, _("Tap where the builder camp goes.")))
    choices: dict[str, Effect | Card] = {str(x): x for x in EFFECTS if view.waiting[x]}
    question = _("Which power?") if choices else _("Which card?")
    choices |= {place(seat, f"hand-{index}"): card for index, card in enumerate(view.hand)}
    chosen = ask(question, choices, _first_face)
    if isinstance(chosen, Card):
        return _action(view, ask, chosen)
    if chosen == Effect.TREBUCHET:
        return Power(seat, TrebuchetPower(*_target(view, ask)))
    return Power(seat, _aim(view, ask, chosen))


def _first_face(chosen: Effect | Card) -> Face:
    if isinstance(chosen, Card):
        return card_face(chosen)
    return Face(_("Power: {effect}", effect=effect_name(chosen)))


def _action(view: View, ask: Ask, card: Card) -> Move:
    seat = view.seat
    symbols = [each for each in (card.left, card.right) if each != Symbol.BLANK]
    actions: list[str | Symbol] = ["invade", "repel"] if card == ARMY else ["build", *symbols]
    choices = {str(each): each for each in [*actions, "discard"]}
    match ask(_("To do what?"), choices, _action_face):
        case Symbol() as symbol if symbol in TREBUCHETS:
            return Use(seat, card, Trebuchet(TREBUCHETS.index(symbol) + 1, *_target(view, ask)))
        case Symbol() as symbol:
            return Use(seat, card, _aim(view, ask, effect_of(symbol)))
        case "build":
            return Build(seat, card, _own_location(view, ask, _("Tap where the wall goes.")))
        case "invade":
            enemy, at = ask(_("Tap where the Army enters."), locations(len(view.players)))
            return Invade(seat, enemy, at, ask_heading(ask))
        case "repel":
            return Repel(seat, _own_location(view, ask, _("Tap the Army to repel.")))
    return Discard(seat, card)


def _action_face(action: str | Symbol) -> Face:
    if isinstance(action, Symbol):
        number = f" {TREBUCHETS.index(action) + 1}" if action in TREBUCHETS else ""
        name = next(effect_name(each) for each in EFFECTS if each == effect_of(action))
        return Face(_("Use: {effect}", effect=name + number))
    words = {"build": _("Build"), "invade": _("Invade"), "repel": _("Repel")}
    return Face(words.get(action, _("Discard")))


def _aim(view: View, ask: Ask, effect: Effect | None) -> Ram | Siege | Mason | Drawbridge:
    if effect == Effect.RAM:
        return Ram(*_target(view, ask))
    if effect == Effect.SIEGE:
        dungeons = {place(seat, DUNGEON): seat for seat in range(len(view.players))}
        return Siege(ask(_("Tap the dungeon to besiege."), dungeons))
    if effect == Effect.MASON:
        discards = {str(card): card for card in view.players[view.seat].discards}
        question = _("Which discarded card?") if discards else _("There is no discarded card.")
        card = ask(question, discards, card_face)
        return Mason(card, _own_location(view, ask, _("Tap where it goes.")))
    return Drawbridge(_own_location(view, ask, _("Tap where the helping camp goes.")))


def ask_heading(ask: Ask) -> Heading:
    choices = {str(each): each for each in HEADINGS}
    return ask(
        _("Which way does it face?"),
        choices,
        lambda way: Face(f"{_ARROWS[way]} {heading_name(way)}"),
    )


@cache
def locations(players: int) -> dict[str, tuple[int, Location]]:
    return {place(seat, at): (seat, at) for seat in range(players) for at in LOCATIONS}


def _own_location(view: View, ask: Ask, question: str) -> Location:
    return ask(question, {place(view.seat, at): at for at in LOCATIONS})


def _target(view: View, ask: Ask) -> tuple[int, Target]:
    players = len(view.players)
    targets: dict[str, tuple[int, Target]] = {**locations(players)}
    targets |= {place(seat, DUNGEON): (seat, DUNGEON) for seat in range(players)}
    return ask(_("Tap the target."), targets)


def in_public(move: Move, story: Sequence[Sentence]) -> Iterator[Sentence]:
    for sentence in story:
        if sentence.rules[0].id == "forfort.draw":
            yield said(_("{seat} draws a card.", seat=seat_name(move.seat)), *sentence.rules)
        else:
            yield sentence
