"""How long a game lasts, and how many cards a player holds."""

from rulespec.defifoo import Move, State, to_move
from rulespec.verify import Ghost, assume, invariant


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
