"""The game is well defined: it keeps its shape and its cards, never sticks, and ends."""

from rulespec.defifoo import (
    Card,
    Forfeit,
    Move,
    Place,
    State,
    is_legal,
    to_move,
    view,
)
from rulespec.defifoo.invariant import cards_of, has_their_cards, well_formed
from rulespec.defifoo.model import Seat
from rulespec.defifoo.rules.legality import is_running, objections
from rulespec.verify import assume, invariant, theorem

from .steps import a_reveal, a_reveal_changes_one_count, a_reveal_only_moves_cards
from .vocabulary import CARDS, COPIES, SPACES, is_over, seats


@invariant("defifoo.well-formed", using=(a_reveal,), headline=True)
def is_well_formed(state: State) -> bool:
    """Every position is well formed: all sizes are within the model's bounds, the order of age
    names each player once, stacks rise, each player has one card for each round left, and
    somebody has yet to act.
    """
    # `well_formed` asks the rules about ages and about who has acted, so say both plainly too.
    ages = state.youngest_first
    names_everyone = len(ages) == len(state.players) and all(seat in ages for seat in seats(state))
    somebody_is_waiting = any(player.face_down is None for player in state.players)
    return well_formed(state) and names_everyone and somebody_is_waiting


def the_rules_deck_is_that(state: State, seat: Seat, card: Card) -> bool:
    """That is the deck which the rules ask for."""
    assume(seat < len(state.players))
    return has_their_cards(state, seat, card)


@invariant(
    "defifoo.cards-are-conserved",
    also=(the_rules_deck_is_that,),
    using=(a_reveal_changes_one_count, a_reveal_only_moves_cards),
)
def cards_are_conserved(state: State, seat: Seat, card: Card) -> bool:
    """At the deal and after every move a player has 7 straw, 5 wood, 3 stone, 1 fire and
    1 lightning, counting hand, pile, board and cards set aside.
    """
    assume(seat < len(state.players))
    return cards_of(state, seat, card) == COPIES[card][1]


def no_move_once_over(state: State, move: Move) -> bool:
    """A finished game has nobody to move, and refuses every move because it is over."""
    assume(is_over(state))
    return not (is_legal(state, move) or to_move(state)) and is_running in objections(state, move)


def somebody_is_to_move(state: State) -> bool:
    """In an unfinished game somebody is to move."""
    return is_over(state) or len(to_move(state)) > 0


@theorem("defifoo.never-stuck", also=(somebody_is_to_move, no_move_once_over))
def never_stuck(state: State, seat: Seat) -> bool:
    """Every player who is to move has a legal move."""
    assume(seat in to_move(state))
    return any(
        is_legal(state, Forfeit(seat, card))
        or any(is_legal(state, Place(seat, card, space)) for space in SPACES)
        for card in CARDS
        if card in state.players[seat].hand
    )


def any_move_can_be_judged(state: State, move: Move) -> bool:
    """Judging a move, legal or not, raises no error either."""
    return isinstance(is_legal(state, move), bool)


def any_position_can_be_seen(state: State, seat: Seat) -> bool:
    """Nor does taking a seat's view."""
    assume(seat < len(state.players))
    return view(state, seat).seat == seat


@theorem(
    "defifoo.legal-moves-never-raise",
    also=(any_move_can_be_judged, any_position_can_be_seen),
    using=(a_reveal,),
    rechecks=True,
)
def legal_moves_never_raise(before: State, move: Move, after: State) -> bool:
    """Applying a legal move gives a position, and never raises an error."""
    return isinstance(after, State)


def cards_to_play(state: State) -> int:
    return sum(len(player.hand) + len(player.pile) for player in state.players)


@theorem("defifoo.game-ends")
def game_ends(before: State, move: Move, after: State) -> bool:
    """Every move lowers the number of cards in hands and piles, so every game ends."""
    return 0 <= cards_to_play(after) < cards_to_play(before)
