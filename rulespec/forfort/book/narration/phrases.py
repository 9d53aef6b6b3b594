"""Phrases that several tellers share."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rulespec.book.narration import Call, Sentence, joined, said
from rulespec.core.words import seat_name
from rulespec.forfort.cards import EFFECTS, WALLS, Card, Effect, Kind
from rulespec.forfort.model import Player, State
from rulespec.forfort.rules.scoring import is_out

_NOT_WALLS = {
    Kind.ARMY: "an Army",
    Kind.BUILDER_CAMP: "the builder camp",
    Kind.HELPING_CAMP: "a helping camp",
}


def mover(call: Call) -> str:
    return seat_name(call["state"].turn)


def lost(call: Call, seat: int) -> list[Card]:
    """The cards that this call added to a seat's discard pile."""
    before, after = (Counter(each.players[seat].discards) for each in (call["state"], call.result))
    return list((after - before).elements())


def named(card: Card) -> str:
    """`an Army`, `a protected straight wall`, `an angle wall (siege/ram)`."""
    if card.kind not in WALLS:
        return _NOT_WALLS[card.kind]
    kind, _, ends = str(card).partition(":")
    wall = f"{'an' if card.kind == Kind.ANGLE else 'a'} {kind.replace('-', ' ')} wall"
    return f"{wall} ({ends})" if ends else wall


def all_named(cards: Iterable[Card]) -> str:
    return joined(map(named, cards))


def effect_name(effect: Effect) -> str:
    return "siege tower" if effect == Effect.SIEGE else str(effect)


def waiting_powers(state: State) -> str:
    return joined(
        effect_name(effect) + (f" ({count} times)" if count > 1 else "")
        for effect, count in zip(EFFECTS, state.waiting)
        if count
    )


def going_out(seat: int, after: Player) -> Iterator[Sentence]:
    """To follow the loss of a dungeon card."""
    if is_out(after):
        name = seat_name(seat)
        yield said(
            f"{name}'s dungeon is empty, so {name} is out.", "forfort.out", "forfort.out-at-once"
        )
