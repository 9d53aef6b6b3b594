"""A position from a few facts, such as `a1: P2 wood, P1 straw` and `p1-hand: fire`."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from rulespec.book.tabletop import Ask, Face, Setting, Sketch, number_in, possible_if
from rulespec.core.language import _
from rulespec.core.rules import refuse_input
from rulespec.core.words import seat_name
from rulespec.defifoo.book.tabletop.playing import card_face, hand_place, spaces_of
from rulespec.defifoo.model import (
    CARDS,
    CONTINENTS,
    DECK_SIZE,
    HAND_SIZE,
    SPACES,
    Card,
    Player,
    Revealed,
    Stack,
    State,
    Table,
    top_card,
)
from rulespec.defifoo.notation.moves import read_card
from rulespec.defifoo.rules.placement import against_card_on
from rulespec.defifoo.rules.setup import DECK

_TABLES = range(1, len(CONTINENTS) + 1)
_ENOUGH_TO_TRY = 2
"""Continents, so that the whole position fits a phone's screen."""


def edit(sketch: Sketch, ask: Ask) -> Sketch:
    seats = range(sketch.players)
    owners: dict[str, int | None] = {**{seat_name(seat): seat for seat in seats}, "remove": None}
    owner = ask(_("Whose card?"), owners, _owner_face)
    places = {key: key for key in spaces_of(_continents(sketch))}
    for seat in () if sketch.is_finished else seats if owner is None else (owner,):
        places |= {hand_place(seat, index): _hand(seat) for index in range(HAND_SIZE)}
    if owner is None:
        key = ask(_("Tap a card to take it off."), places)
        return sketch.stating(key, *sketch.items(key)[1:])
    card = ask(_("Which card?"), {str(card): card for card in CARDS}, card_face)
    key = ask(_("Tap where it lies."), places)
    if key == _hand(owner):
        return sketch.stating(key, *[card, *sketch.items(key)][:HAND_SIZE])
    return sketch.stating(key, f"{seat_name(owner)} {card}", *sketch.items(key))


def _owner_face(seat: int | None) -> Face:
    return Face(_("Remove") if seat is None else seat_name(seat))


def _hand(seat: int) -> str:
    return f"p{seat + 1}-hand"


def settings(sketch: Sketch) -> Iterator[Setting]:
    yield _table_setting(len(_continents(sketch)))
    if sketch.is_finished:
        yield from _age_settings(sketch)


def deal_settings(sketch: Sketch) -> Iterator[Setting]:
    yield _table_setting(deal_choices(sketch)["continents"])
    yield from _age_settings(sketch)


def deal_choices(sketch: Sketch) -> dict[str, Any]:
    return {"continents": _table_size(sketch, _TABLES[-1]), "youngest_first": _ages(sketch)}


def _table_setting(chosen: int) -> Setting:
    return Setting("continents", _("Continents"), {str(n): str(n) for n in _TABLES}, str(chosen))


def _table_size(sketch: Sketch, default: int) -> int:
    return number_in(sketch.facts.get("continents", str(default)), _TABLES)


def _continents(sketch: Sketch) -> Table:
    return CONTINENTS[: _table_size(sketch, _TABLES[-1] if sketch.is_finished else _ENOUGH_TO_TRY)]


def _age_settings(sketch: Sketch) -> Iterator[Setting]:
    names = [seat_name(seat) for seat in _ages(sketch)]

    def moved(place: int, name: str) -> Sketch:
        others = [each for each in names if each != name]
        return sketch.stating("youngest-first", *others[:place], name, *others[place:])

    for place, name in enumerate(names[:-1]):
        label = _("Next youngest") if place else _("Youngest")
        values = {each: each for each in sorted(names[place:])}
        yield Setting(f"age-{place}", label, values, name, change=partial(moved, place))


def _ages(sketch: Sketch) -> tuple[int, ...]:
    stated = (sketch.seat(word) for word in sketch.items("youngest-first"))
    return tuple(dict.fromkeys((*stated, *range(sketch.players))))


def filled_in() -> str:
    return _("The round, the piles and the rest of each hand are made up to fit your cards.")


def fill_in(sketch: Sketch) -> State:
    continents, seats = _continents(sketch), range(sketch.players)
    hands = () if sketch.is_finished else map(_hand, seats)
    sketch.expect_only(["continents", "youngest-first", *spaces_of(continents), *hands])
    board = tuple(_stack(sketch, str(space).lower()) for space in SPACES)
    laid = [[each.card for stack in board for each in stack if each.owner == n] for n in seats]
    played = DECK_SIZE if sketch.is_finished else max(map(len, laid))
    players = tuple(_player(sketch, seat, laid[seat], DECK_SIZE - played) for seat in seats)
    return State(sketch.options, continents, _ages(sketch), played + 1, players, board)


def _stack(sketch: Sketch, key: str) -> Stack:
    stack: Stack = ()
    for item in reversed(sketch.items(key)):
        owner, _space, name = item.partition(" ")
        card = read_card(name)
        possible_if(card != Card.LIGHTNING, _("Lightning never stays on the table."))
        refuse_input(against_card_on(card, top_card(stack)))
        stack = (Revealed(sketch.seat(owner), card), *stack)
    return stack


def _player(sketch: Sketch, seat: int, laid: list[Card], to_play: int) -> Player:
    held = list(map(read_card, sketch.items(_hand(seat))))
    for card in Counter(laid + held) - Counter(DECK):
        reason = _("{seat} has no more of that card: a deck holds {count}.")
        possible_if(False, reason.format(seat=seat_name(seat), count=DECK.count(card)))
    hand_size = min(HAND_SIZE, to_play)
    reason = _("With so many cards played, a hand holds only {count}.", count=hand_size)
    possible_if(len(held) <= hand_size, reason)
    spare = Counter(DECK) - Counter(laid + held)
    # One of each kind comes first, so that any card can be tried.
    varied = [card for card in spare if card not in held]
    cards = [*held, *varied, *(spare - Counter(varied)).elements()]
    aside = tuple(cards[to_play:].count(card) for card in CARDS)
    return Player(tuple(sorted(cards[:hand_size])), tuple(cards[hand_size:to_play]), None, aside)
