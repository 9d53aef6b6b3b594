"""Anything with `__index__` is an integer, and none of it gets into a state."""

from enum import IntEnum

import numpy as np
import pytest
from attrs import evolve

from rulespec import InvalidInput, Record, defifoo, find_game, forfort, write_record
from rulespec.interop import Numbering
from rulespec.porting import to_json
from rulespec.rulebook.explain import explain_move
from tests.games.playing import play


class Index:
    """It has no arithmetic and equals nothing, so a rule that met one would go wrong."""

    def __init__(self, number):
        self.number = number

    def __index__(self):
        return self.number


kinds = pytest.mark.parametrize("n", [np.int64, Index])


@kinds
@pytest.mark.parametrize("game", [defifoo, forfort])
def test_seats_players_and_seeds(game, n):
    state = game.new_game(n(3), seed=n(5))
    assert state == game.new_game(3, seed=5)
    view = game.view(state, n(0))
    assert type(view.seat) is int
    assert game.legal_moves(state, n(0)) == game.legal_moves(evolve(view, seat=n(0)), n(0))
    assert game.sample_state(view, n(0), seed=n(2)) == game.sample_state(view, seed=2)
    with pytest.raises(InvalidInput, match="there is no seat 3: the seats are 0 to 2"):
        game.view(state, n(3))


@kinds
def test_the_numbers_in_a_move(n):
    setup = forfort.new_setup(2, seed=0)
    state = play(forfort.start(setup), "P1 camp N", "P2 camp N")
    plain = next(each for each in forfort.legal_moves(state) if isinstance(each, forfort.Invade))
    move = evolve(plain, seat=n(0), enemy=n(1))
    assert forfort.is_legal(state, move)
    assert forfort.broken_rules(state, move) == ()
    for after in (forfort.apply(state, move), explain_move(state, move).after):
        assert after == forfort.apply(state, plain)
        assert type(after.players[0].armies[0].fort) is int
    assert (str(move), to_json(move, indent=n(1))) == (str(plain), to_json(plain, indent=1))
    assert write_record(Record(setup, [move])) == write_record(Record(setup, [plain]))


@kinds
def test_the_numbers_in_a_setup(n, outside):
    plain = defifoo.new_setup(2, seed=1, continents=3, youngest_first=[1, 0])
    assert defifoo.new_setup(2, seed=1, continents=n(3), youngest_first=[n(1), n(0)]) == plain
    defifoo.check_state(defifoo.start(evolve(plain, youngest_first=(n(1), n(0)))))
    nim = outside("authoring/nim.py")
    state = nim.start(nim.new_setup(n(3), seed=n(1), heaps=[n(1), n(2), n(3)]))
    nim.check_state(nim.apply(state, evolve(nim.legal_moves(state)[0], count=n(1))))


@kinds
def test_the_numbers_of_moves(n):
    numbering = Numbering("defifoo", n(2))
    assert numbering.number(evolve(numbering.move(n(60), n(1)), seat=n(0))) == 60


def test_a_programs_own_enumeration_is_a_number():
    seat = IntEnum("Seat", {"WEST": 1}).WEST
    assert type(defifoo.view(defifoo.new_game(seed=1), seat).seat) is int


@pytest.mark.parametrize(
    "wrong", [True, np.True_, 1.0, np.float64(1), np.array([1]), "1", defifoo.Card.WOOD]
)
def test_what_is_still_not_a_number(wrong):
    game = find_game("defifoo")
    state = defifoo.new_game(seed=1)
    for call in (
        lambda: game.view(state, wrong),
        lambda: game.legal_moves(state, wrong),
        lambda: game.apply(state, evolve(game.legal_moves(state)[0], seat=wrong)),
        lambda: game.new_setup(seed=wrong),
        lambda: game.new_setup(wrong),
        lambda: game.new_setup(youngest_first=[wrong, 0]),
    ):
        with pytest.raises(InvalidInput, match=r"whole number|there is no seat"):
            call()


@pytest.mark.slow
@kinds
def test_claims_and_strategies(n):
    from hypothesis import find

    from rulespec import strategies
    from rulespec.verify import audit_move, prove, question

    @question("index-third-seat", players=n(3))
    def third_seat(state: defifoo.State) -> bool:
        return state.round == 2

    assert type(third_seat.players) is int
    result = prove(third_seat, players=n(3), effort=n(10**8), search=n(1000))
    assert result.status == prove(third_seat).status == "witnessed"
    assert len(find(strategies.setups("forfort", players=n(3)), bool).shuffles) == 3
    state = defifoo.new_game(seed=1)
    assert audit_move(state, evolve(defifoo.legal_moves(state)[0], seat=n(0))) == ()
