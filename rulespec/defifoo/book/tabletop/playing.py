"""The board as places to tap, and the taps that make a move."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from rulespec.book.narration import Sentence, said
from rulespec.book.tabletop import Area, Ask, Face
from rulespec.core.language import _
from rulespec.core.words import seat_name
from rulespec.defifoo.book import picture_cards as cards
from rulespec.defifoo.book.names import named
from rulespec.defifoo.model import (
    CARDS,
    DECK_SIZE,
    SPACES,
    SPACES_PER_CONTINENT,
    Card,
    Space,
    Stack,
    State,
    Table,
    continent_of,
)
from rulespec.defifoo.moves import Forfeit, Move, Place
from rulespec.defifoo.rules.rounds import reveal
from rulespec.defifoo.rules.scoring import Outcome
from rulespec.defifoo.rules.secrets import View


@cache
def spaces_of(continents: Table) -> dict[str, Space]:
    return {str(each).lower(): each for each in SPACES if continent_of(each) in continents}


def hand_place(seat: int, index: int) -> str:
    return f"p{seat + 1}-hand-{index}"


def card_face(card: Card | None) -> Face:
    words = _("a hidden card") if card is None else named(card)
    return Face(words, cards.in_hand(card), (cards.WIDE, cards.SHORT))


def board(table: View, shown: Mapping[int, View]) -> list[Area]:
    spaces = spaces_of(table.continents)
    places = {key: _space(table, space) for key, space in spaces.items()}
    piled = [f"{at} {_named(table.board[at])}" for at in spaces.values() if table.board[at][1:]]
    notes = [_("Stacks, top first: {stacks}.", stacks="; ".join(piled))] if piled else []
    if table.round > DECK_SIZE:
        return [Area(_("The finished table"), SPACES_PER_CONTINENT, places, notes)]
    title = _("Round {round} of {rounds}", round=table.round, rounds=DECK_SIZE)
    hands = (_hand(table, seat, shown.get(seat)) for seat in range(len(table.players)))
    return [Area(title, SPACES_PER_CONTINENT, places, notes), *hands]


def _space(table: View, space: Space) -> Face:
    stack = table.board[space]
    shapes = cards.on_board(stack[0], len(stack) - 1) if stack else cards.free_space(space)
    words = [str(space), _named(stack) or _("free")]
    for seat, player in enumerate(table.players):
        if player.space == space:
            shapes += cards.face_down(seat)
            words.append(_("a face-down card of {seat}", seat=seat_name(seat)))
    return Face(", ".join(words), shapes, (cards.WIDE, cards.TALL))


def _named(stack: Stack) -> str:
    return ", ".join(f"{seat_name(each.owner)} {named(each.card)}" for each in stack)


def _hand(table: View, seat: int, own: View | None) -> Area:
    player = table.players[seat]
    hand = own.hand if own else (None,) * player.hand_size
    places = {hand_place(seat, index): card_face(card) for index, card in enumerate(hand)}
    notes = []
    if own and own.face_down:
        notes.append(_("Face down: {card}.", card=named(own.face_down.card)))
    elif player.has_acted:
        notes.append(_("Has played this round."))
    if aside := [f"{named(card)} ({player.aside[card]})" for card in CARDS if player.aside[card]]:
        notes.append(_("Set aside: {cards}.", cards=", ".join(aside)))
    title = _("{seat}'s hand", seat=seat_name(seat))
    return Area(title, SPACES_PER_CONTINENT, places, notes, seat)


def compose(view: View, ask: Ask) -> Move:
    hand = {hand_place(view.seat, index): card for index, card in enumerate(view.hand)}
    card = ask(_("Which card?"), hand, card_face)
    choices: dict[str, Space | None] = {**spaces_of(view.continents), "forfeit": None}
    space = ask(_("Tap a space."), choices, _forfeiting)
    return Forfeit(view.seat, card) if space is None else Place(view.seat, card, space)


def _forfeiting(space: Space | None) -> Face | None:
    return Face(_("Forfeit the card")) if space is None else None


def in_public(move: Move, story: Sequence[Sentence]) -> Iterator[Sentence]:
    name = seat_name(move.seat)
    if isinstance(move, Place):
        text = _("{seat} puts a card face down on {space}.", seat=name, space=move.space)
        yield said(text, "defifoo.place")
    else:
        yield said(_("{seat} forfeits a card.", seat=name), "defifoo.forfeit")
    for sentence in story[1:]:
        is_draw = sentence.rules[0].id == "defifoo.draw"
        yield said(_("Everyone draws a card."), "defifoo.draw") if is_draw else sentence


def at_the_reveal(state: State, move: Move) -> State:
    return state if state.players[move.seat].face_down is None else reveal(state, move.seat)


def score_sheet(outcome: Outcome) -> list[tuple[object, ...]]:
    """The columns are in the order in which they break a tie."""
    rows: list[tuple[object, ...]] = [("", _("Houses"), _("Stone"), _("Wood"), _("Straw"))]
    for result in outcome.continents:
        for each in result.tallies:
            if each.houses or each.seat == result.winner:
                who = f"{result.continent} · {seat_name(each.seat)}"
                who += " ✓" if each.seat == result.winner else ""
                rows.append((who, each.houses, each.stone, each.wood, each.straw))
    return rows
