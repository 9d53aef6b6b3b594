"""The deal, and a round."""

from collections import Counter
from collections.abc import Iterator

from rulespec.book.narration import Call, Function, Sentence, Teller, joined, said
from rulespec.core.language import _
from rulespec.core.rules import cite
from rulespec.core.wording import worded
from rulespec.core.words import seat_name
from rulespec.defifoo.book.names import all_named, named
from rulespec.defifoo.model import Card, Revealed
from rulespec.defifoo.rules import cards, legality, placement, rounds, setup


def _owned(card: Revealed) -> str:
    if card.card == Card.FIRE:
        return _("{seat}'s fire", seat=seat_name(card.owner))
    return _("{seat}'s {material}", seat=seat_name(card.owner), material=named(card.card))


def _deal(call: Call) -> Iterator[Sentence]:
    state = call.result
    text = _(
        "On the table: {continents}, with every space free.", continents=joined(state.continents)
    )
    yield said(text, "defifoo.continents")
    by_age = ", ".join(map(seat_name, state.youngest_first))
    yield said(_("From youngest to oldest: {seats}.", seats=by_age), "defifoo.age-order")
    for seat, player in enumerate(state.players):
        text = _("{seat} is dealt {cards}.", seat=seat_name(seat), cards=all_named(player.hand))
        yield said(text, "defifoo.deal")


def _place(call: Call) -> Iterator[Sentence]:
    move = call["move"]
    text = _(
        "{seat} puts {card} face down on {space}.",
        seat=seat_name(move.seat),
        card=named(move.card),
        space=move.space,
    )
    yield said(text, "defifoo.place")


def _forfeit(call: Call) -> Iterator[Sentence]:
    name, card = seat_name(call["move"].seat), named(call["move"].card)
    text = _("{seat} gives up {card} instead of placing a card.", seat=name, card=card)
    yield said(text, "defifoo.forfeit")


def _end_round(call: Call) -> Iterator[Sentence | Call]:
    text = _(
        "Everyone has played, so round {round} ends and the cards are turned up.",
        round=call["state"].round,
    )
    yield said(text, "defifoo.round-ends", "defifoo.reveal")
    yield from call.runs_of(rounds.reveal)
    draws = [
        _("{seat} draws {card}", seat=seat_name(seat), card=named(card))
        for seat, draw in enumerate(call.runs_of(rounds.draw))
        for card in Counter(draw.result.hand) - Counter(draw["player"].hand)
    ]
    if draws:
        yield said(f"{joined(draws)}.", "defifoo.draw")
    else:
        yield said(_("The piles are empty, so nobody draws."), "defifoo.empty-pile")


def _reveal(call: Call) -> Iterator[Sentence | Call]:
    name, played = seat_name(call["seat"]), call["state"].players[call["seat"]].face_down
    if call.runs_of(rounds.waste):
        broken = cite(call.runs_of(placement.against_card_on)[0].result)[0]
        text = _(
            "{seat}'s {card} on {space} is wasted and set aside: {refusal}.",
            seat=name,
            card=named(played.card),
            space=played.space,
            refusal=worded(broken).refusal,
        )
        yield said(text, "defifoo.wasted-card", broken)
    elif played.space is None:
        text = _("{seat}'s forfeited {card} is set aside.", seat=name, card=named(played.card))
        yield said(text, "defifoo.forfeit")
    else:
        yield from call.calls


def _house(call: Call) -> Iterator[Sentence]:
    house, *under = map(_owned, call.result.board[call["space"]])
    fields = {"house": house, "space": call["space"]}
    if under:
        text = _("{house} becomes the house on {space}, covering {old}.", old=under[0], **fields)
    else:
        text = _("{house} becomes the house on {space}.", **fields)
    yield said(text, call.rules[0].id)


def _fire(call: Call) -> Iterator[Sentence]:
    fire, house = map(_owned, call.result.board[call["space"]][:2])
    text = _(
        "{fire} burns {house} on {space}. The cards stay on the space.",
        fire=fire,
        house=house,
        space=call["space"],
    )
    yield said(text, "defifoo.fire", "defifoo.cards-stay-under-fire")


def _lightning(call: Call) -> Iterator[Sentence]:
    fields = {"seat": seat_name(call["seat"]), "space": call["space"]}
    if struck := call["state"].board[call["space"]]:
        text = _(
            "{seat}'s lightning strikes {space} and is set aside with {cards}. The space is free.",
            cards=joined(map(_owned, struck)),
            **fields,
        )
    else:
        text = _(
            "{seat}'s lightning strikes {space}, where there is nothing, and is set aside.",
            **fields,
        )
    yield said(text, "defifoo.lightning")


EVENTS: dict[Function, Teller] = {
    setup.deal: _deal,
    legality.objections: lambda call: (),
    rounds.place: _place,
    rounds.forfeit: _forfeit,
    rounds.end_round: _end_round,
    rounds.reveal: _reveal,
    cards.play_straw: _house,
    cards.play_wood: _house,
    cards.play_stone: _house,
    cards.play_fire: _fire,
    cards.play_lightning: _lightning,
}
