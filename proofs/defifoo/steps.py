"""What turning up one card does. Theorems about whole moves are composed from these."""

from attrs import evolve

from rulespec.core.zones import replaced
from rulespec.defifoo import Card, FaceDown, Space, State
from rulespec.defifoo.invariant import cards_of, is_sound
from rulespec.defifoo.model import Seat, top_card
from rulespec.defifoo.rules.rounds import reveal
from rulespec.verify import assume
from rulespec.verify.claims import Step, contract, lemma


def can_reveal(position: State, revealer: Seat) -> bool:
    return is_sound(position) and revealer < len(position.players)


def what_a_reveal_changes(position: State, revealer: Seat, new: State) -> State:
    players = tuple(
        evolve(was, aside=now.aside, face_down=None if seat == revealer else was.face_down)
        for seat, (was, now) in enumerate(zip(position.players, new.players))
    )
    played = position.players[revealer].face_down
    if played is None or played.space is None:
        return evolve(position, players=players)
    board = replaced(position.board, played.space, new.board[played.space])
    return evolve(position, players=players, board=board)


@contract("defifoo.a-reveal", Step(reveal, can_reveal, what_a_reveal_changes))
def a_reveal(position: State, revealer: Seat, after: State) -> bool:
    """Turning up a card changes only that card, its own space and the cards set aside, and
    keeps every stack rising.
    """
    return is_sound(after)


@lemma("defifoo.a-reveal-spares-stone-and-fire", a_reveal)
def a_reveal_spares_stone_and_fire(
    position: State, revealer: Seat, after: State, space: Space
) -> bool:
    """Turning up any card but lightning leaves a space with stone or fire on top as it is."""
    played = position.players[revealer].face_down
    assume(played is not None and played.card != Card.LIGHTNING)
    assume(top_card(position.board[space]) in (Card.STONE, Card.FIRE))
    return after.board[space] == position.board[space]


@lemma("defifoo.a-reveal-burns-no-stone", a_reveal)
def a_reveal_burns_no_stone(position: State, revealer: Seat, after: State, space: Space) -> bool:
    """Turning up a card never puts fire on stone."""
    assume(top_card(position.board[space]) == Card.STONE)
    return top_card(after.board[space]) != Card.FIRE


def cards_at_hand(position: State, played: FaceDown | None, seat: Seat, card: Card) -> int:
    """A player's count of a card, with the board cut down to the space that was played on."""
    stack = () if played is None or played.space is None else position.board[played.space]
    return cards_of(evolve(position, board=(stack,)), seat, card)


@lemma("defifoo.a-reveal-only-moves-cards", a_reveal)
def a_reveal_only_moves_cards(
    position: State, revealer: Seat, after: State, seat: Seat, card: Card
) -> bool:
    """What a reveal adds to its space or takes from it was face down or is now set aside."""
    assume(seat < len(position.players))
    played = position.players[revealer].face_down
    return cards_at_hand(after, played, seat, card) == cards_at_hand(position, played, seat, card)


@lemma("defifoo.a-reveal-conserves-cards", a_reveal, using=(a_reveal_only_moves_cards,))
def a_reveal_conserves_cards(
    position: State, revealer: Seat, after: State, seat: Seat, card: Card
) -> bool:
    """Turning up a card changes nobody's count of any kind of card."""
    assume(seat < len(position.players))
    return cards_of(after, seat, card) == cards_of(position, seat, card)


def cards_laid(state: State) -> int:
    face_down = sum(player.face_down is not None for player in state.players)
    return face_down + sum(len(stack) for stack in state.board)


@lemma("defifoo.a-reveal-lays-no-more-cards", a_reveal)
def a_reveal_lays_no_more_cards(position: State, revealer: Seat, after: State) -> bool:
    """Turning up a card never raises the number of cards on the table."""
    return cards_laid(after) <= cards_laid(position)
