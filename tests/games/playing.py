"""Playing moves that are written in the notation, in any game."""

import pytest

from rulespec import IllegalMove
from rulespec.games import game_of


def play(state, *moves):
    """The position after these moves. Each must be listed, and leave a sound position."""
    game = game_of(state)
    for text in moves:
        move = game.read_move(text)
        assert move in game.legal_moves(state, move.seat), f"{text} is not listed"
        state = game.apply(state, move)
        game.check_state(state)
    return state


def refusals(state, text):
    """The ids, less the game's name, of the rules that a move breaks. Empty if it is legal."""
    game = game_of(state)
    move = game.read_move(text)
    broken = [rule.id for rule in game.broken_rules(state, move)]
    assert (move in game.legal_moves(state)) == (not broken), f"{text} is wrongly listed"
    if broken:
        with pytest.raises(IllegalMove) as refusal:
            game.apply(state, move)
        assert refusal.value.rule == broken[0]
    return [each.removeprefix(f"{game.name}.") for each in broken]


def listed(state, start=""):
    """The legal moves that start with these words, less those words."""
    game = game_of(state)
    moves = [move for move in game.legal_moves(state) if str(move).startswith(start)]
    assert all(game.is_legal(state, move) for move in moves)
    return {str(move).removeprefix(start).strip() for move in moves}


def words(items):
    return " ".join(map(str, items))
