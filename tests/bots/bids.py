"""A game of secret bids at once, from an uneven deck. Its view is its state, partly blanked out."""

from typing import Annotated

from rulespec.authoring import (
    PRINTED,
    Between,
    Dealing,
    Objections,
    Outcome,
    PerSeat,
    Rules,
    define_game,
    evolve,
    frozen,
    need,
    replaced,
    rule,
)

Number = Annotated[int, Between(0, 2)]
Each = Annotated[tuple[Number, ...], PerSeat(2, 2)]


@frozen
class Setup:
    cards: Each


@frozen
class State:
    cards: Each
    bids: Each


@frozen
class View:
    cards: Each
    bids: Each


@frozen
class Bid:
    seat: int
    chips: Annotated[int, Between(1, 2)]


def shuffle(random, players):
    return Setup(tuple(random.sample([1, 1, 1, 2], players)))


def deal(setup: Setup) -> State:
    return State(setup.cards, (0, 0))


def to_move(state: State) -> tuple[int, ...]:
    return tuple(seat for seat in (0, 1) if not state.bids[seat])


@rule("bids.once", PRINTED, "One bid", "Each player bids once.", refusal="they have bid")
def has_yet_to_bid(state: State, seat: int) -> bool:
    return seat in to_move(state)


def objections(state: State, move: Bid) -> Objections:
    return need(has_yet_to_bid, state, move.seat)


def resolve(state: State, move: Bid) -> State:
    return evolve(state, bids=replaced(state.bids, move.seat, move.chips))


def outcome(state: State) -> Outcome | None:
    scores = tuple(card * bid for card, bid in zip(state.cards, state.bids))
    winners = tuple(seat for seat in (0, 1) if scores[seat] == max(scores))
    return None if to_move(state) else Outcome(winners, scores)


def seen_by(state: State, seat: int) -> View:
    bids = replaced(state.bids, 1 - seat, min(state.bids[1 - seat], 1))
    return View(replaced(state.cards, 1 - seat, 0), bids)


GAME = define_game(
    name="bids",
    title="Bids",
    players=2,
    is_simultaneous=True,
    rules=Rules(
        deal=deal, to_move=to_move, objections=objections, resolve=resolve, outcome=outcome
    ),
    seen_by=seen_by,
    dealing=Dealing(shuffle=shuffle),
)
