"""What can happen to a space."""

from rulespec.defifoo import Card, Move, Place, Space, State
from rulespec.defifoo.invariant import (
    cards_were_placed_legally,
    has_one_face_down_at_most,
)
from rulespec.defifoo.model import Seat, Stack
from rulespec.verify import assume, invariant, lemma, theorem

from .soundness import cards_to_play
from .steps import (
    a_reveal,
    a_reveal_burns_no_stone,
    a_reveal_is_local,
    a_reveal_lays_no_more_cards,
    a_reveal_spares_stone_and_fire,
    cards_laid,
)
from .vocabulary import (
    CONTINENTS,
    SPACES,
    has_a_face_down_card,
    is_allowed_on,
    is_on_the_table,
    top,
)


@invariant("defifoo.one-face-down-card-a-space")
def one_face_down_card_a_space(state: State, space: Space) -> bool:
    """No space ever has two face-down cards."""
    return has_one_face_down_at_most(state, space)


def is_played_on(state: State, move: Move, card: Card, space: Space) -> bool:
    """This card lies face down on the space, or the move puts it there."""
    return (isinstance(move, Place) and (move.card, move.space) == (card, space)) or any(
        (player.face_down.card, player.face_down.space) == (card, space)
        for player in state.players
        if player.face_down is not None
    )


@theorem(
    "defifoo.stone-never-burns",
    given=(one_face_down_card_a_space,),
    using=(a_reveal_burns_no_stone,),
    headline=True,
)
def stone_never_burns(before: State, move: Move, after: State, space: Space) -> bool:
    """A stack with stone on top is unchanged unless lightning is played there, which clears it."""
    assume(top(before.board[space]) == Card.STONE)
    is_struck = is_played_on(before, move, Card.LIGHTNING, space)
    return after.board[space] == before.board[space] or (is_struck and not after.board[space])


@theorem(
    "defifoo.only-lightning-removes-stone-or-fire",
    using=(
        a_reveal_is_local,
        a_reveal_spares_stone_and_fire,
    ),
)
def only_lightning_removes(before: State, move: Move, after: State, space: Space) -> bool:
    """A space with stone or fire on top stays exactly as it is unless lightning is played there."""
    assume(top(before.board[space]) in (Card.STONE, Card.FIRE))
    assume(not is_played_on(before, move, Card.LIGHTNING, space))
    return after.board[space] == before.board[space]


RISES = (
    (Card.STRAW, Card.WOOD),
    (Card.STRAW, Card.STONE),
    (Card.STRAW, Card.FIRE),
    (Card.WOOD, Card.STONE),
    (Card.WOOD, Card.FIRE),
)


def rises(stack: Stack) -> bool:
    pairs = tuple((below.card, above.card) for above, below in zip(stack, stack[1:]))
    return len(stack) <= 3 and all(pair in RISES for pair in pairs)


@lemma("defifoo.a-reveal-keeps-a-stack-rising", a_reveal)
def a_reveal_keeps_a_stack_rising(
    position: State, revealer: Seat, after: State, space: Space
) -> bool:
    """After a card is turned up, every stack rises."""
    return rises(after.board[space])


@invariant("defifoo.stacks-rise", using=(a_reveal_keeps_a_stack_rising,))
def stacks_rise(state: State, space: Space) -> bool:
    """From the bottom up, a stack goes strictly from straw to wood to stone or fire, so it holds
    at most 3 cards.
    """
    return rises(state.board[space])


@invariant("defifoo.cards-lie-where-they-may", using=(a_reveal_is_local,))
def cards_lie_where_they_may(state: State, space: Space) -> bool:
    """Cards lie only around continents on the table and, unless misplaced cards are allowed,
    every face-down card lies on one that it may cover.
    """
    face_down = tuple(player.face_down for player in state.players)
    here = tuple(each.card for each in face_down if each is not None and each.space == space)
    return (
        (is_on_the_table(state, space) or not (here or state.board[space]))
        and all(is_allowed_on(state, card, space) for card in here)
        # `check_state` asks the same of the rules themselves.
        and cards_were_placed_legally(state, space)
    )


def a_space_is_free(state: State) -> bool:
    """So 2 or 3 players on 7 continents always have a space with no card on it at all."""
    assume(len(state.players) <= 3 and state.continents == CONTINENTS)
    return any(
        not state.board[space] and not has_a_face_down_card(state, space) for space in SPACES
    )


@invariant(
    "defifoo.few-players-always-have-room",
    also=(a_space_is_free,),
    using=(a_reveal_lays_no_more_cards,),
)
def no_more_cards_than_were_played(state: State) -> bool:
    """The table never holds more cards than have been played."""
    return cards_laid(state) + cards_to_play(state) <= 17 * len(state.players)
