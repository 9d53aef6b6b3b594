"""What `legal_moves` keeps stays small, and no caller can spoil it for the next."""

import os
import subprocess
import sys
import weakref

import pytest
from attrs import evolve

from rulespec import defifoo, forfort
from rulespec.core import validation
from rulespec.core.bounds import fits
from rulespec.core.errors import InvalidInput
from rulespec.core.tuples import replaced
from rulespec.forfort import Card, Kind, Symbol

MASON = Card(Kind.ANGLE, Symbol.RAM, Symbol.MASON)


def forfort_turn(hand, discards=(), turn=1):
    state = forfort.new_game(seed=1)
    player = evolve(state.players[1], hand=hand, discards=discards)
    return evolve(state, phase=forfort.Phase.TURNS, turn=turn, players=(state.players[0], player))


@pytest.mark.parametrize(
    ("game", "state"),
    [
        (defifoo, defifoo.new_game(seed=1)),
        (forfort, forfort.new_game(seed=1)),
        (forfort, forfort_turn((MASON, forfort.ARMY), (forfort.BUILDER_CAMP,))),
    ],
)
def test_the_list_is_the_callers_own(game, state):
    seat = game.to_move(state)[0]
    moves = game.legal_moves(state, seat)
    before = list(moves)
    moves.clear()
    assert game.legal_moves(state, seat) == before != []
    with pytest.raises(AttributeError):
        before[0].seat = 3


@pytest.mark.parametrize("counterfeit", [int, defifoo.Space])
def test_forfort_cards_that_merely_equal_real_ones_leave_no_trace(counterfeit):
    def copy(card):
        return Card(*map(counterfeit, (card.kind, card.left, card.right)))

    wall = Card(Kind.STRAIGHT)
    forfort.legal_moves(forfort_turn((copy(MASON),), (copy(wall),), turn=True))
    moves = forfort.legal_moves(forfort_turn((MASON,), (wall,)))
    assert any(isinstance(getattr(move, "aim", None), forfort.Mason) for move in moves)
    assert all(fits(move, forfort.Move) for move in moves)


@pytest.mark.parametrize("counterfeit", [int, forfort.Location])
def test_defifoo_words_that_merely_equal_real_ones_leave_no_trace(counterfeit):
    state = defifoo.new_game(seed=1, continents=2)
    state = defifoo.apply(state, defifoo.Place(0, state.players[0].hand[0], defifoo.Space.A2))
    first, second = state.players
    forged = evolve(
        state,
        continents=tuple(map(counterfeit, state.continents)),
        players=(
            evolve(first, face_down=defifoo.FaceDown(counterfeit(0), counterfeit(1))),
            evolve(second, hand=tuple(map(counterfeit, second.hand))),
        ),
    )
    defifoo.legal_moves(forged, 1)
    moves = defifoo.legal_moves(state, 1)
    assert moves == [move for move in moves if fits(move, defifoo.Move)]
    spaces = {move.space for move in moves if isinstance(move, defifoo.Place)}
    assert spaces == set(list(defifoo.Space)[:16]) - {defifoo.Space.A2}


@pytest.mark.parametrize("game", [defifoo, forfort])
@pytest.mark.parametrize("seat", [True, 1.0, defifoo.Card.WOOD])
def test_a_seat_must_be_a_plain_int(game, seat):
    with pytest.raises(InvalidInput, match="there is no seat"):
        game.legal_moves(game.new_game(seed=1), seat)


def test_a_move_that_merely_equals_a_checked_one_is_refused():
    state = defifoo.new_game(seed=1)
    move = defifoo.legal_moves(state, 0)[0]
    defifoo.apply(state, move)
    forged = evolve(move, space=forfort.Location(move.space))
    assert forged == move
    with pytest.raises(InvalidInput, match=r"move\.space"):
        defifoo.apply(state, forged)
    with pytest.raises(InvalidInput, match="move must be"):
        forfort.apply(forfort.new_game(seed=1), move)


def test_only_so_many_positions_are_kept_alive():
    state, boards = defifoo.new_game(seed=1), []
    for space in defifoo.Space:
        board = replaced(state.board, space, (defifoo.Revealed(0, defifoo.Card.WOOD),))
        defifoo.legal_moves(evolve(state, board=board), 0)
        boards.append(weakref.ref(board[space][0]))
    assert sum(each() is not None for each in boards) <= 8


def test_only_so_many_checked_moves_are_remembered(monkeypatch):
    monkeypatch.setattr(validation, "_MOST_REMEMBERED", 10)
    state = defifoo.new_game(seed=1)
    for seat in range(50):
        defifoo.is_legal(state, defifoo.Forfeit(seat, defifoo.Card.FIRE))
    assert len(validation._checked) <= 10


def run(code, hash_seed, stdin=b""):
    environment = {**os.environ, "PYTHONHASHSEED": str(hash_seed)}
    command = [sys.executable, "-c", code]
    return subprocess.run(
        command, input=stdin, env=environment, stdout=subprocess.PIPE, check=True
    ).stdout


def test_a_program_that_lists_no_moves_does_not_load_the_compiler():
    code = """
import sys
from rulespec import defifoo, forfort
forfort.apply(forfort.new_game(seed=1), forfort.Camp(0, forfort.Location.N))
print("rulespec.listing.loops" in sys.modules)
"""
    assert run(code, 0).strip() == b"False"


def test_states_and_moves_keep_their_hashes_right_in_another_process():
    play = """
import pickle, sys
from rulespec import defifoo, forfort
seen = set()
for game in (defifoo, forfort):
    state = game.new_game(seed=1)
    for _ in range(20):
        move = game.legal_moves(state)[0]
        state = game.apply(state, move)
        seen |= {move, state}
"""
    pickled = run(play + "sys.stdout.buffer.write(pickle.dumps(seen))", 1)
    same = run(play + "print(pickle.load(sys.stdin.buffer) == seen)", 2, pickled)
    assert same.strip() == b"True"
