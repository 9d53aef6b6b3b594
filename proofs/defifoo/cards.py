"""Each kind of card: exactly when it may be placed, and exactly what it does when turned up.

`defifoo.round-exactly` shows that `apply` turns cards up with `reveal`. A `position` is any value
of `State`, so it includes those halfway through a reveal.
"""

from attrs import evolve

from rulespec.defifoo import Card, FaceDown, Forfeit, Move, Place, Revealed, Space, State, is_legal
from rulespec.defifoo.invariant import is_sound_stack
from rulespec.defifoo.model import Seat, Stack
from rulespec.defifoo.rules.rounds import reveal
from rulespec.verify import assume, theorem

from .steps import with_card_and_stack
from .vocabulary import (
    CARDS,
    FREE,
    SPACES,
    can_place_a_card,
    is_open,
    may_cover,
    may_play,
    seats,
    top,
)


def may_be_placed(state: State, move: Move, on: tuple[Card | None, ...]) -> bool:
    """The card may be played, the space is open, and unless misplaced cards are allowed one of
    these is on top of it.
    """
    return (
        isinstance(move, Place)
        and may_play(state, move.seat, move.card)
        and is_open(state, move.space)
        and (top(state.board[move.space]) in on or state.options.misplaced_card == "wasted")
    )


def placed_card(position: State, seat: int) -> tuple[Card, Space, Stack]:
    """The player's face-down card, its space and the stack there. Assumes that there is one, and
    that the stack is such as `defifoo.well-formed` shows every reveal to find.
    """
    assume(seat in seats(position))
    played = position.players[seat].face_down
    assume(played is not None and played.space is not None)
    assert played is not None
    assert played.space is not None
    under = position.board[played.space]
    assume(is_sound_stack(under, len(position.players)))
    return played.card, played.space, under


def turned_up(position: State, seat: int, aside: tuple[Revealed, ...] = ()) -> State:
    """The same position, but the player has no face-down card and these cards are set aside."""
    players = tuple(
        evolve(
            player,
            face_down=None if owner == seat else player.face_down,
            aside=tuple(player.aside[card] + aside.count(Revealed(owner, card)) for card in CARDS),
        )
        for owner, player in enumerate(position.players)
    )
    return evolve(position, players=players)


def with_stack(position: State, space: Space, stack: tuple[Revealed, ...]) -> State:
    board = tuple(stack if each == space else position.board[each] for each in SPACES)
    return evolve(position, board=board)


def goes_on_top(position: State, seat: int, kind: Card) -> bool:
    """Turned up where it may go, a card of this kind joins the stack, and that is all."""
    card, space, under = placed_card(position, seat)
    assume(card == kind and may_cover(kind, top(under)))
    stack = (Revealed(seat, kind),) + under
    return reveal(position, seat) == with_stack(turned_up(position, seat), space, stack)


def straw_builds(position: State, seat: Seat) -> bool:
    """Turned up on a free space, it becomes its owner's house there, and nothing else changes."""
    return goes_on_top(position, seat, Card.STRAW)


@theorem("defifoo.straw-exactly", also=(straw_builds,), split=("move",))
def straw_exactly(state: State, move: Move) -> bool:
    """Straw may be placed exactly when its player holds it and has yet to play this round, and the
    space is on the table, has no face-down card and (unless misplaced cards are allowed) is free.
    """
    assume(isinstance(move, Place) and move.card == Card.STRAW)
    return is_legal(state, move) == may_be_placed(state, move, (FREE,))


def wood_builds(position: State, seat: Seat) -> bool:
    """Turned up on a free space or on straw, it goes on top as its owner's house, and nothing else
    changes.
    """
    return goes_on_top(position, seat, Card.WOOD)


@theorem("defifoo.wood-exactly", also=(wood_builds,), split=("move",))
def wood_exactly(state: State, move: Move) -> bool:
    """Wood may be placed exactly when its player holds it and has yet to play this round, and the
    space is on the table, has no face-down card and (unless misplaced cards are allowed) is free
    or has anyone's straw on top.
    """
    assume(isinstance(move, Place) and move.card == Card.WOOD)
    return is_legal(state, move) == may_be_placed(state, move, (FREE, Card.STRAW))


def stone_builds(position: State, seat: Seat) -> bool:
    """Turned up on a free space, straw or wood, it goes on top as its owner's house, and nothing
    else changes.
    """
    return goes_on_top(position, seat, Card.STONE)


@theorem("defifoo.stone-exactly", also=(stone_builds,), split=("move",))
def stone_exactly(state: State, move: Move) -> bool:
    """Stone may be placed exactly when its player holds it and has yet to play this round, and the
    space is on the table, has no face-down card and (unless misplaced cards are allowed) is free
    or has anyone's straw or wood on top.
    """
    assume(isinstance(move, Place) and move.card == Card.STONE)
    return is_legal(state, move) == may_be_placed(state, move, (FREE, Card.STRAW, Card.WOOD))


def fire_burns(position: State, seat: Seat) -> bool:
    """Turned up on straw or wood, it goes on top. The cards under it stay there, and nothing else
    changes.
    """
    return goes_on_top(position, seat, Card.FIRE)


@theorem("defifoo.fire-exactly", also=(fire_burns,), split=("move",))
def fire_exactly(state: State, move: Move) -> bool:
    """Fire may be placed exactly when its player holds it and has yet to play this round, and the
    space is on the table, has no face-down card and (unless misplaced cards are allowed) has
    anyone's straw or wood on top.
    """
    assume(isinstance(move, Place) and move.card == Card.FIRE)
    return is_legal(state, move) == may_be_placed(state, move, (Card.STRAW, Card.WOOD))


def lightning_clears(position: State, seat: Seat, strike: FaceDown, under: Stack) -> bool:
    """Turned up, it leaves the space free. It and every card that was there are set aside, each
    with its owner, and nothing else changes.
    """
    assume(strike.card == Card.LIGHTNING and strike.space is not None)
    assume(is_sound_stack(under, len(position.players)))
    assert strike.space is not None
    # Every position is itself with its own card and stack put in. z3 is far quicker given them.
    position = with_card_and_stack(position, seat, strike, under)
    aside = (Revealed(seat, Card.LIGHTNING),) + under
    return reveal(position, seat) == with_stack(turned_up(position, seat, aside), strike.space, ())


@theorem("defifoo.lightning-exactly", also=(lightning_clears,), split=("move",))
def lightning_exactly(state: State, move: Move) -> bool:
    """Lightning may be placed exactly when its player holds it and has yet to play this round, and
    the space is on the table and has no face-down card. What lies face up there does not matter.
    """
    assume(isinstance(move, Place) and move.card == Card.LIGHTNING)
    return is_legal(state, move) == may_be_placed(state, move, (FREE,) + CARDS)


@theorem("defifoo.misplaced-card-exactly")
def misplaced_card_exactly(position: State, seat: Seat) -> bool:
    """A card that is turned up where it may not go is set aside with its owner, and nothing else
    changes.
    """
    card, _, under = placed_card(position, seat)
    assume(not may_cover(card, top(under)))
    return reveal(position, seat) == turned_up(position, seat, (Revealed(seat, card),))


def a_forfeited_card_is_set_aside(position: State, seat: Seat) -> bool:
    """At the reveal it is set aside with its owner, and nothing else changes."""
    assume(seat in seats(position))
    played = position.players[seat].face_down
    assume(played is not None and played.space is None)
    assert played is not None
    return reveal(position, seat) == turned_up(position, seat, (Revealed(seat, played.card),))


@theorem("defifoo.forfeit-exactly", also=(a_forfeited_card_is_set_aside,))
def forfeit_exactly(state: State, move: Move) -> bool:
    """A card may be forfeited exactly when its player holds it and has yet to play this round and,
    under forfeit: only-when-stuck, has no card that may be placed anywhere.
    """
    assume(isinstance(move, Forfeit))
    return is_legal(state, move) == (
        may_play(state, move.seat, move.card)
        and (state.options.forfeit == "any-time" or not can_place_a_card(state, move.seat))
    )
