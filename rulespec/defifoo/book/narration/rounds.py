"""The deal, and a round."""

from collections import Counter
from collections.abc import Iterator

from rulespec.book.narration import Call, Function, Sentence, Teller, joined, said
from rulespec.core.rules import cite
from rulespec.core.words import seat_name
from rulespec.defifoo.model import Revealed
from rulespec.defifoo.rules import cards, legality, placement, rounds, setup


def _owned(card: Revealed) -> str:
    return f"{seat_name(card.owner)}'s {card.card}"


def _deal(call: Call) -> Iterator[Sentence]:
    state = call.result
    yield said(
        f"On the table: {joined(state.continents)}, with every space free.", "defifoo.continents"
    )
    yield said(
        f"From youngest to oldest: {', '.join(map(seat_name, state.youngest_first))}.",
        "defifoo.age-order",
    )
    for seat, player in enumerate(state.players):
        yield said(f"{seat_name(seat)} is dealt {joined(player.hand)}.", "defifoo.deal")


def _place(call: Call) -> Iterator[Sentence]:
    move = call["move"]
    yield said(
        f"{seat_name(move.seat)} puts {move.card} face down on {move.space}.", "defifoo.place"
    )


def _forfeit(call: Call) -> Iterator[Sentence]:
    move = call["move"]
    yield said(
        f"{seat_name(move.seat)} gives up {move.card} instead of placing a card.", "defifoo.forfeit"
    )


def _end_round(call: Call) -> Iterator[Sentence | Call]:
    text = f"Everyone has played, so round {call['state'].round} ends and the cards are turned up."
    yield said(text, "defifoo.round-ends", "defifoo.reveal")
    yield from call.runs_of(rounds.reveal)
    draws = [
        f"{seat_name(seat)} draws {card}"
        for seat, draw in enumerate(call.runs_of(rounds.draw))
        for card in Counter(draw.result.hand) - Counter(draw["player"].hand)
    ]
    if draws:
        yield said(f"{joined(draws)}.", "defifoo.draw")
    else:
        yield said("The piles are empty, so nobody draws.", "defifoo.empty-pile")


def _reveal(call: Call) -> Iterator[Sentence | Call]:
    name, played = seat_name(call["seat"]), call["state"].players[call["seat"]].face_down
    if call.runs_of(rounds.waste):
        broken = cite(call.runs_of(placement.against_card_on)[0].result)[0]
        text = (
            f"{name}'s {played.card} on {played.space} is wasted and set aside: {broken.refusal}."
        )
        yield said(text, "defifoo.wasted-card", broken)
    elif played.space is None:
        yield said(f"{name}'s forfeited {played.card} is set aside.", "defifoo.forfeit")
    else:
        yield from call.calls


def _house(call: Call) -> Iterator[Sentence]:
    house, *under = call.result.board[call["space"]]
    covering = f", covering {_owned(under[0])}" if under else ""
    yield said(f"{_owned(house)} becomes the house on {call['space']}{covering}.", call.rules[0].id)


def _fire(call: Call) -> Iterator[Sentence]:
    fire, house, *_ = call.result.board[call["space"]]
    text = f"{_owned(fire)} burns {_owned(house)} on {call['space']}. The cards stay on the space."
    yield said(text, "defifoo.fire", "defifoo.cards-stay-under-fire")


def _lightning(call: Call) -> Iterator[Sentence]:
    struck = call["state"].board[call["space"]]
    strikes = f"{seat_name(call['seat'])}'s lightning strikes {call['space']}"
    if struck:
        text = f"{strikes} and is set aside with {joined(map(_owned, struck))}. The space is free."
    else:
        text = f"{strikes}, where there is nothing, and is set aside."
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
