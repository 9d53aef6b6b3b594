"""A trick game too large to chance upon a view. It has no invariant to catch a wrong sample."""

from typing import Annotated

from rulespec.authoring import (
    PRINTED,
    Between,
    Dealing,
    Objections,
    Outcome,
    PerSeat,
    Rules,
    Word,
    define_game,
    evolve,
    frozen,
    need,
    replaced,
    rule,
    without,
)


class Suit(Word):
    CUPS, COINS, SWORDS, CLUBS = range(4)


@frozen(order=True)
class Card:
    suit: Suit
    rank: Annotated[int, Between(1, 6)]


DECK = tuple(Card(suit, rank) for suit in Suit for rank in range(1, 7))
Cards = Annotated[tuple[Card, ...], Between(0, 18)]
Hands = Annotated[tuple[Cards, ...], PerSeat(3, 3)]


@frozen
class Setup:
    hands: Hands


@frozen
class State:
    hands: Hands
    played: Cards


@frozen
class View:
    seat: int
    hand: Cards
    played: Cards


@frozen
class Play:
    seat: int
    card: Card


def shuffle(random, players):
    cards = random.sample(DECK, 18)
    return Setup(tuple(tuple(cards[seat::3]) for seat in range(3)))


def deal(setup: Setup) -> State:
    return State(setup.hands, ())


def to_move(state: State) -> tuple[int, ...]:
    return (len(state.played) % 3,) if any(state.hands) else ()


@rule("tricks.play", PRINTED, "Playing", "In turn, play a card.", refusal="they cannot play it")
def may_play(state: State, move: Play) -> bool:
    return move.seat in to_move(state) and move.card in state.hands[move.seat]


def objections(state: State, move: Play) -> Objections:
    return need(may_play, state, move)


def resolve(state: State, move: Play) -> State:
    hands = replaced(state.hands, move.seat, without(state.hands[move.seat], move.card))
    return evolve(state, hands=hands, played=(*state.played, move.card))


def outcome(state: State) -> Outcome | None:
    if to_move(state):
        return None
    winner = state.played[-3:].index(max(state.played[-3:]))
    return Outcome((winner,), replaced((0, 0, 0), winner, 1))


def seen_by(state: State, seat: int) -> View:
    return View(seat, state.hands[seat], state.played)


GAME = define_game(
    name="tricks",
    title="Tricks",
    players=3,
    rules=Rules(
        deal=deal, to_move=to_move, objections=objections, resolve=resolve, outcome=outcome
    ),
    seen_by=seen_by,
    dealing=Dealing(shuffle=shuffle),
)
