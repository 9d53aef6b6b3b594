"""What turning up one card does. Theorems about whole moves are composed from these."""

from attrs import evolve

from rulespec.core.tuples import replaced
from rulespec.defifoo import Card, FaceDown, Revealed, Space, State
from rulespec.defifoo.invariant import cards_off_the_board, is_sound
from rulespec.defifoo.model import Seat, Stack
from rulespec.defifoo.rules.rounds import reveal
from rulespec.verify import Step, assume, contract, lemma
from rulespec.verify.claims.declaring import Focus

from .vocabulary import top


def can_reveal(position: State, revealer: Seat) -> bool:
    return is_sound(position) and revealer < len(position.players)


def what_a_reveal_changes(position: State, revealer: Seat, new: State) -> State:
    players = tuple(
        evolve(was, aside=now.aside, face_down=None if seat == revealer else was.face_down)
        for seat, (was, now) in enumerate(zip(position.players, new.players))
    )
    return evolve(position, players=players, board=new.board)


def card_and_stack(position: State, revealer: Seat) -> tuple[FaceDown | None, Stack]:
    played = position.players[revealer].face_down
    stack = () if played is None or played.space is None else position.board[played.space]
    # Copied card by card, it is one unknown stack and no longer a choice of 56.
    return played, tuple(laid for laid in stack)


def with_stack_under(position: State, played: FaceDown | None, under: Stack) -> State:
    if played is None or played.space is None:
        return position
    return evolve(position, board=replaced(position.board, played.space, under))


def with_card_and_stack(
    position: State, revealer: Seat, played: FaceDown | None, under: Stack
) -> State:
    assume(revealer < len(position.players))
    player = evolve(position.players[revealer], face_down=played)
    position = evolve(position, players=replaced(position.players, revealer, player))
    return with_stack_under(position, played, under)


REVEAL = Step(
    reveal,
    can_reveal,
    what_a_reveal_changes,
    Focus(card_and_stack, with_card_and_stack, split=("played",)),
)


@contract("defifoo.a-reveal", REVEAL)
def a_reveal(position: State, revealer: Seat, after: State) -> bool:
    """Turning up a card changes only that card, the board and the cards set aside, and keeps
    every stack rising.
    """
    return is_sound(after)


@lemma("defifoo.a-reveal-is-local", a_reveal)
def a_reveal_is_local(position: State, revealer: Seat, after: State, space: Space) -> bool:
    """Turning up a card changes no space but its own."""
    played = position.players[revealer].face_down
    assume(played is None or played.space != space)
    return after.board[space] == position.board[space]


@lemma("defifoo.a-reveal-spares-stone-and-fire", a_reveal)
def a_reveal_spares_stone_and_fire(
    position: State, revealer: Seat, after: State, space: Space
) -> bool:
    """Turning up any card but lightning leaves a space with stone or fire on top as it is."""
    played = position.players[revealer].face_down
    assume(played is not None and played.card != Card.LIGHTNING)
    assume(top(position.board[space]) in (Card.STONE, Card.FIRE))
    return after.board[space] == position.board[space]


@lemma("defifoo.a-reveal-burns-no-stone", a_reveal)
def a_reveal_burns_no_stone(position: State, revealer: Seat, after: State, space: Space) -> bool:
    """Turning up a card leaves a stack with stone on top as it is, unless it is lightning played
    there, which clears it. A free space stays free unless the card is played there.
    """
    played, was, now = (
        position.players[revealer].face_down,
        position.board[space],
        after.board[space],
    )
    assume(top(was) in (Card.STONE, None))
    if played is None or played.space != space:
        return now == was
    return not was or now == (() if played.card == Card.LIGHTNING else was)


def on_the_board(position: State, laid: Revealed) -> int:
    return sum(stack.count(laid) for stack in position.board)


def on_its_space(position: State, played: FaceDown | None, laid: Revealed) -> int:
    return 0 if played is None or played.space is None else position.board[played.space].count(laid)


@lemma("defifoo.a-reveal-changes-one-count", a_reveal)
def a_reveal_changes_one_count(
    position: State, revealer: Seat, after: State, seat: Seat, card: Card
) -> bool:
    """Turning up a card changes the count of a player's cards on the board only at its space."""
    played, laid = position.players[revealer].face_down, Revealed(seat, card)
    change = on_its_space(after, played, laid) - on_its_space(position, played, laid)
    return on_the_board(after, laid) - on_the_board(position, laid) == change


@lemma("defifoo.a-reveal-only-moves-cards", a_reveal)
def a_reveal_only_moves_cards(
    position: State, revealer: Seat, after: State, seat: Seat, card: Card
) -> bool:
    """What that space gains was face down, and what it loses is set aside."""
    assume(seat < len(position.players))
    played, laid = position.players[revealer].face_down, Revealed(seat, card)
    was = on_its_space(position, played, laid) + cards_off_the_board(position.players[seat], card)
    return was == on_its_space(after, played, laid) + cards_off_the_board(after.players[seat], card)


def cards_laid(state: State) -> int:
    face_down = sum(player.face_down is not None for player in state.players)
    return face_down + sum(len(stack) for stack in state.board)


@lemma("defifoo.a-reveal-lays-no-more-cards", a_reveal)
def a_reveal_lays_no_more_cards(position: State, revealer: Seat, after: State) -> bool:
    """Turning up a card never raises the number of cards on the table."""
    return cards_laid(after) <= cards_laid(position)
