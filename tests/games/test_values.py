"""States, moves, views and outcomes are plain values."""

import pickle
from copy import deepcopy
from enum import Enum

import attrs
import pytest

from rulespec import IllegalMove
from rulespec.games import find_game
from tests.games.corpus import CASES, positions


def parts(value):
    yield value
    if attrs.has(type(value)):
        value = attrs.astuple(value, recurse=False)
    if isinstance(value, tuple):
        for each in value:
            yield from parts(each)


@pytest.mark.parametrize(("name", "situation"), CASES)
def test_frozen_slotted_hashable_and_picklable(name, situation):
    game = find_game(name)
    (state,) = positions(name, situation, 1)
    values = (state, game.view(state, 0), game.outcome(state), *game.legal_moves(state))
    for copy in (pickle.loads(pickle.dumps(values)), deepcopy(values)):
        assert (copy, hash(copy), repr(copy)) == (values, hash(values), repr(values))
        assert list(game.legal_moves(copy[0])) == list(values[3:])
        for move, same in zip(copy[3::7], values[3::7]):
            assert game.apply(copy[0], move) == game.apply(state, same)
    for cls, part in {type(part): part for part in parts(values)}.items():
        if attrs.has(cls):
            assert not hasattr(part, "__dict__")
            with pytest.raises(attrs.exceptions.FrozenInstanceError):
                setattr(part, attrs.fields(cls)[0].name, None)
        else:
            assert part is None or isinstance(part, int | str | tuple | Enum)


@pytest.mark.parametrize("name", ["defifoo", "forfort"])
def test_changing_a_list_of_moves_does_not_change_the_next(name):
    game = find_game(name)
    state = game.start(game.new_setup(2, seed=1))
    for seat in (None, 0):
        moves = game.legal_moves(state, seat)
        before = list(moves)
        if isinstance(moves, list):
            moves.clear()
        assert list(game.legal_moves(state, seat)) == before != []


@pytest.mark.parametrize(("name", "text"), [("defifoo", "P1 fire A1"), ("forfort", "P2 camp N")])
def test_a_refusal_can_be_sent_to_another_process(name, text):
    game = find_game(name)
    with pytest.raises(IllegalMove) as refusal:
        game.apply(game.start(game.new_setup(2, seed=1)), game.read_move(text))
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert (copy.rule, str(copy)) == (refusal.value.rule, str(refusal.value))
