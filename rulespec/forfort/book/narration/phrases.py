"""Phrases that several tellers share."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rulespec.book.narration import Call, Sentence, joined, said
from rulespec.core.language import N_, _
from rulespec.core.words import seat_name
from rulespec.forfort.book.names import effect_name, ends_of
from rulespec.forfort.cards import EFFECTS, Card, Kind
from rulespec.forfort.model import Player, State
from rulespec.forfort.rules.scoring import is_out

_KINDS = {
    Kind.STRAIGHT: N_("a straight wall"),
    Kind.ANGLE: N_("an angle wall"),
    Kind.PROTECTED_STRAIGHT: N_("a protected straight wall"),
    Kind.PROTECTED_ANGLE: N_("a protected angle wall"),
    Kind.ARMY: N_("an Army"),
    Kind.BUILDER_CAMP: N_("the builder camp"),
    Kind.HELPING_CAMP: N_("a helping camp"),
}


def mover(call: Call) -> str:
    return seat_name(call["state"].turn)


def lost(call: Call, seat: int) -> list[Card]:
    """The cards that this call added to a seat's discard pile."""
    before, after = (Counter(each.players[seat].discards) for each in (call["state"], call.result))
    return list((after - before).elements())


def named(card: Card) -> str:
    """`an Army`, `a protected straight wall`, `an angle wall (siege tower/ram)`."""
    return _(_KINDS[card.kind]) + ends_of(card)


def all_named(cards: Iterable[Card]) -> str:
    return joined(map(named, cards))


def waiting_powers(state: State) -> str:
    return joined(
        _("{power} ({count} times)", power=name, count=count) if count > 1 else name
        for name, count in zip(map(effect_name, EFFECTS), state.waiting)
        if count
    )


def going_out(seat: int, after: Player) -> Iterator[Sentence]:
    """To follow the loss of a dungeon card."""
    if is_out(after):
        text = _("{seat}'s dungeon is empty, so {seat} is out.", seat=seat_name(seat))
        yield said(text, "forfort.out", "forfort.out-at-once")
