"""What is true of every position. `proofs/` shows that the rules keep it so."""

from rulespec.core.bounds import expect, fits
from rulespec.core.errors import InvalidInput
from rulespec.core.invariants import insist
from rulespec.defifoo.model import (
    CARDS,
    DECK_SIZE,
    HAND_SIZE,
    SPACES,
    Card,
    Player,
    Revealed,
    Space,
    Stack,
    State,
    top_card,
)
from rulespec.defifoo.rules.legality import against_covering, everyone_has_acted, is_on_table
from rulespec.defifoo.rules.setup import DECK, is_age_order, is_table


def table_is_set(state: State) -> bool:
    """The continents are different and in order, and the order of age names each player once."""
    return is_table(state.continents) and is_age_order(state.youngest_first, len(state.players))


def keeps_pace(player: Player, round: int) -> bool:
    """A player has one card for each round still to play, up to five of them out of the pile."""
    left = DECK_SIZE + 1 - round
    held = len(player.hand) + (player.face_down is not None)
    return held == min(HAND_SIZE, left) and held + len(player.pile) == left


def is_sound_stack(stack: Stack, players: int) -> bool:
    """A stack holds players' cards, rising from straw by wood to stone or fire, no lightning."""
    return all(laid.owner < players and laid.card != Card.LIGHTNING for laid in stack) and all(
        rises(below.card, above.card) for above, below in zip(stack, stack[1:])
    )


def rises(below: Card, above: Card) -> bool:
    if below == Card.STRAW:
        return above != Card.STRAW
    return below == Card.WOOD and above > Card.WOOD


def round_is_open(state: State) -> bool:
    """Somebody has yet to act: the last card of a round is revealed at once."""
    return not everyone_has_acted(state)


def well_formed(state: State) -> bool:
    """The invariant that every other theorem assumes, with all of the model's size bounds."""
    return (
        is_sound(state)
        and table_is_set(state)
        and round_is_open(state)
        and all(keeps_pace(player, state.round) for player in state.players)
    )


def is_sound(state: State) -> bool:
    """The part of the invariant that holds between the steps of a move as well."""
    players = len(state.players)
    return fits(state, State) and all(is_sound_stack(stack, players) for stack in state.board)


def cards_off_the_board(player: Player, card: Card) -> int:
    is_face_down = player.face_down is not None and player.face_down.card == card
    return player.hand.count(card) + player.pile.count(card) + is_face_down + player.aside[card]


def cards_of(state: State, seat: int, card: Card) -> int:
    """How many cards of a kind a player has, wherever they are."""
    laid = Revealed(seat, card)
    revealed = sum(stack.count(laid) for stack in state.board)
    return cards_off_the_board(state.players[seat], card) + revealed


def has_their_cards(state: State, seat: int, card: Card) -> bool:
    """A player's cards, wherever they are, add up to the deck."""
    return cards_of(state, seat, card) == DECK.count(card)


def has_one_face_down_at_most(state: State, space: Space) -> bool:
    """A space has at most one face-down card."""
    played = tuple(player.face_down for player in state.players)
    return sum(each is not None and each.space == space for each in played) <= 1


def cards_were_placed_legally(state: State, space: Space) -> bool:
    """Cards lie only around continents on the table, and a face-down card where it may go."""
    stack = state.board[space]
    return (not stack or is_on_table(state, space)) and all(
        is_on_table(state, space)
        and not against_covering(state.options, player.face_down.card, top_card(stack))
        for player in state.players
        if player.face_down is not None and player.face_down.space == space
    )


def check_state(state: State) -> None:
    """Raise `InvalidInput`, with the path and the reason, if the state breaks the invariant."""
    expect(state, State, "state")
    for clause in (table_is_set, round_is_open):
        insist(clause, "state", state)
    for space, stack in zip(SPACES, state.board):
        insist(is_sound_stack, f"state.board[{space}]", stack, len(state.players))
        insist(has_one_face_down_at_most, f"state.board[{space}]", state, space)
        insist(cards_were_placed_legally, f"state.board[{space}]", state, space)
    for seat, player in enumerate(state.players):
        path = f"state.players[{seat}]"
        insist(keeps_pace, path, player, state.round)
        for card in CARDS:
            insist(has_their_cards, f"{path} ({card})", state, seat, card)
        if player.hand != tuple(sorted(player.hand)):
            raise InvalidInput(f"{path}.hand must be sorted")
