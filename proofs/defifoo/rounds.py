"""How a round goes, how many cards a player holds, and how long a game lasts."""

from attrs import evolve

from rulespec.defifoo import FaceDown, Move, Place, Player, State, to_move
from rulespec.defifoo.rules.rounds import act, draw, reveal
from rulespec.verify import Ghost, assume, invariant, theorem

from .steps import a_reveal
from .vocabulary import CARDS, is_in_order, is_over, may_play, seats


@theorem("defifoo.to-move-exactly")
def to_move_exactly(state: State) -> bool:
    """Until 17 rounds have been played, the players to move are exactly those with no face-down
    card. After that nobody is.
    """
    waiting = tuple(seat for seat in seats(state) if state.players[seat].face_down is None)
    return to_move(state) == (() if is_over(state) else waiting)


@theorem("defifoo.playing-a-card-exactly")
def playing_a_card_exactly(state: State, move: Move) -> bool:
    """Playing a card takes that one card from the player's hand and makes it their face-down card,
    on the chosen space or, if it is forfeited, on none. Nothing else changes.
    """
    assume(may_play(state, move.seat, move.card))
    after = act(state, move)
    had, left = state.players[move.seat].hand, after.players[move.seat].hand
    played = FaceDown(move.card, move.space if isinstance(move, Place) else None)
    players = tuple(
        evolve(player, hand=left, face_down=played) if seat == move.seat else player
        for seat, player in enumerate(state.players)
    )
    is_one_short = any(left[:gap] + (move.card,) + left[gap:] == had for gap in range(5))
    return is_one_short and after == evolve(state, players=players)


@theorem("defifoo.round-exactly", using=(a_reveal,))
def round_exactly(before: State, move: Move, after: State) -> bool:
    """A move plays its card, and that is all while somebody has yet to play. After the round's last
    card, every player's card is turned up, then every player draws, and the next round begins.
    """
    position = act(before, move)
    if any(player.face_down is None for player in position.players):
        return after == position
    for seat in seats(before):
        position = reveal(position, seat)
    players = tuple(draw(player) for player in position.players)
    return after == evolve(position, players=players, round=before.round + 1)


@theorem("defifoo.draw-exactly")
def draw_exactly(player: Player) -> bool:
    """A draw moves the top card of a player's pile into their hand, which it leaves sorted, and
    changes nothing else. With an empty pile it changes nothing.
    """
    after = draw(player)
    if not player.pile:
        return after == player
    gains_the_top_card = all(
        after.hand.count(card) == player.hand.count(card) + (card == player.pile[0])
        for card in CARDS
    )
    rest = evolve(player, hand=after.hand, pile=player.pile[1:])
    return gains_the_top_card and is_in_order(after.hand) and after == rest


def holds_at_the_start_of_a_round(state: State) -> bool:
    """So a round starts with exactly that many in each hand."""
    assume(all(player.face_down is None for player in state.players))
    return all(len(player.hand) == min(5, 18 - state.round) for player in state.players)


@invariant("defifoo.hand-size", also=(holds_at_the_start_of_a_round,))
def hand_size(state: State) -> bool:
    """A player's hand and face-down card together are min(5, 18 - round) cards."""
    return all(
        len(player.hand) + (player.face_down is not None) == min(5, 18 - state.round)
        for player in state.players
    )


def no_moves(state: State) -> int:
    return 0


def one_more_move(moves: int, before: State, move: Move, after: State) -> int:
    return moves + 1


@invariant("defifoo.seventeen-rounds", ghost=Ghost(no_moves, one_more_move))
def seventeen_rounds(state: State, moves: int) -> bool:
    """A round is one move by each player, and the game is over exactly when 17 are complete."""
    players = len(state.players)
    acted = sum(player.face_down is not None for player in state.players)
    is_over = not to_move(state)
    return moves == (state.round - 1) * players + acted and is_over == (moves == 17 * players)
