"""What a game gets from its types: notation, records, set-ups and a text board."""

import sys

import pytest

from rulespec import InvalidInput, Record, find_game, read_record, write_record

MODEL = """
import enum
from random import Random
from typing import Annotated, Literal
from rulespec.authoring import *

class Suit(enum.Enum):
    RED_HEART, SPADE = "h", "s"

class Marks(enum.Flag, boundary=enum.STRICT):
    STAR, MOON = 1, 2

Seat = Annotated[int, SeatNumber(0, 3)]

@frozen
class Card:
    suit: Suit
    rank: Annotated[int, Between(-1, 1)]

@frozen
class Joker:
    pass

Hand = Annotated[tuple[Card | Joker, ...], Between(0, 2)]

@frozen
class Setup:
    hands: Annotated[tuple[Hand, ...], PerSeat(3, 4)]
    dealer: Seat | None
    marks: Marks
    is_short: bool = False

@frozen
class State:
    hands: Annotated[tuple[Hand, ...], PerSeat(3, 4)]
    is_over: bool

@frozen
class GiveAway:
    cards: Hand
    seat: int
    to: Seat | Literal["the bank"] | None

@frozen
class Stop:
    seat: int

def deal(setup: Setup) -> State:
    return State(setup.hands, False)

def to_move(state: State) -> tuple[int, ...]:
    return () if state.is_over else (0,)

def objections(state: State, move: GiveAway | Stop) -> Objections:
    return ()

def resolve(state: State, move: GiveAway | Stop) -> State:
    return evolve(state, is_over=True)

def outcome(state: State) -> Outcome | None:
    return Outcome((), (0,) * len(state.hands)) if state.is_over else None

@rule("mixed.dealer", RULED, "Dealer", "The dealer plays.", refusal="the dealer is absent")
def is_seated(setup: Setup) -> bool:
    return (setup.dealer or 0) < len(setup.hands)

def against(setup: Setup) -> Objections:
    return need(is_seated, setup)

RULES = Rules(deal=deal, to_move=to_move, objections=objections, resolve=resolve, outcome=outcome,
              against_setup=against)
GAME = define_game(name="mixed", title="Mixed", players=range(3, 5), rules=RULES)
"""
HEADER = "game: mixed\nhands: [joker card [red-heart -1]] [] []\ndealer: P3\nmarks: star+moon\n"


@pytest.fixture
def mixed(tmp_path):
    def load(old="", new=""):
        assert old in MODEL
        (tmp_path / "mixed.py").write_text(MODEL.replace(old, new) if old else MODEL)
        return find_game("mixed.py")

    return load


@pytest.mark.slow
def test_every_move_is_read_back_from_a_spelling_of_its_own(mixed):
    game = mixed()
    moves = list(game.notation.expressible_moves(game.start(game.new_setup(seed=0))))
    assert len({str(move) for move in moves}) == len(moves) == 4 * (57 * 6 + 1)
    assert [game.read_move(str(move)) for move in moves] == moves
    assert [game.read_move(str(move).upper()) for move in moves] == moves
    assert str(game.read_move("p1, give_away [card[spade 0]joker] The-Bank")) == (
        "P1 give-away [card [spade 0] joker] the-bank"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "write 'P1 give-away CARDS TO' or 'P1 stop'"),
        ("Ann stop", "'Ann' is not a seat"),
        ("P1 stap", "did you mean 'stop'"),
        ("P1 stop now", "the move should end here, not 'now'"),
        ("P1 stop ]", "a stray bracket"),
        ("P1 give-away []", "to is missing"),
        ("P1 give-away joker P2", r"cards should begin with '\['"),
        ("P1 give-away [knave] P2", "'knave' is not a value of cards"),
        ("P1 give-away [card [club 0]] P2", r"'club' is not a value of suit \(red-heart, spade\)"),
        ("P1 give-away [card [spade x]] P2", "rank must be a whole number, not 'x'"),
        ("P1 give-away [card [spade 2]] P2", "rank must be -1 to 1, not 2"),
        ("P1 give-away [joker joker joker] P2", "must hold 0 to 2 items"),
    ],
)
def test_what_is_no_move_is_refused(text, cause, mixed):
    with pytest.raises(InvalidInput, match=cause):
        mixed().read_move(text)


def test_a_move_that_spells_itself_is_read_by_that_spelling(mixed):
    own = "class Stop:\n    def __str__(self): return f'{seat_name(self.seat)} says STOP'\n"
    game = mixed("class Stop:\n", own)
    assert game.read_move("p2  says stop") == sys.modules["mixed"].Stop(1)
    assert str(game.read_move("P1 give-away [] none")) == "P1 give-away [] none"
    with pytest.raises(InvalidInput, match="did you mean 'p2 says stop'"):
        game.read_move("P2 say stop")


def test_two_values_with_one_spelling_are_refused(mixed):
    with pytest.raises(InvalidInput, match="GiveAway.to has two values that would be written"):  # noqa: RUF043
        mixed('"the bank"', '"none"')


def test_every_set_up_is_valid_and_is_read_back_from_its_record(mixed):
    game = mixed()
    setups = [game.new_setup(3 + seed % 2, seed=seed) for seed in range(100)]
    assert setups[7] == game.new_setup(4, seed=7)
    assert {(game.player_count(x), x.dealer) for x in setups} == {
        (players, dealer) for players in (3, 4) for dealer in (None, *range(players))
    }
    assert not any(each.is_short for each in setups)
    for record in map(Record, setups):
        assert read_record(write_record(record)) == record


def test_a_header_and_a_board_are_the_fields_in_words(mixed):
    game, record = mixed(), read_record(f"{HEADER}P1 stop")
    assert write_record(record) == f"{HEADER}is-short: no\n\nP1 stop\n"
    hands = HEADER.splitlines()[1]
    assert [game.describe(state) for state in record.states()] == [
        f"{hands}\nis-over: no\nTo move: P1",
        f"{hands}\nis-over: yes\nNobody wins. Scores: P1 0, P2 0, P3 0",
    ]
    state = game.start(record.setup)
    assert game.view(state, 2) == state


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("dealer: P3\n", "", "the line 'dealer:' is missing"),
        ("dealer", "dealr", "line 3: 'dealr' is not a header of Mixed; did you mean 'dealer'"),
        ("P3", "P4", r"the dealer is absent \[mixed.dealer\]"),
        ("P3", "P9", "line 3: dealer must be P1 to P4, not P9"),
        ("P3", "P3 P2", "line 3: dealer has more than it should"),
        (" [] []", " []", "line 2: hands must hold 3 to 4 items, not 2"),
        ("marks", "P1: stop\nmarks", "line 4: 'P1' is not a header"),
    ],
)
def test_a_wrong_header_is_refused(old, new, cause, mixed):
    mixed()
    with pytest.raises(InvalidInput, match=cause):
        read_record(HEADER.replace(old, new))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"players": 2}, "Mixed is for 3 to 4 players, not 2"),
        ({"players": "3"}, "players must be a whole number"),
        ({"players": 4, "hands": [[], [], []]}, "is for 3 players, not 4"),
        ({"dealr": 0}, "has no 'dealr'; did you mean 'dealer'"),
        ({"dealer": 9}, "setup.dealer must be 0 to 3"),
        ({"players": 3, "dealer": 3}, r"the dealer is absent \[mixed.dealer\]"),
        ({"options": 1}, "options must be"),
        ({"seed": -1}, "seed must be"),
    ],
)
def test_a_wrong_argument_for_a_set_up_is_refused(arguments, cause, mixed, monkeypatch):
    monkeypatch.setattr("rulespec.authoring.dealing.MOST_DRAWS", 50)
    with pytest.raises(InvalidInput, match=cause):
        mixed().new_setup(**arguments)


def test_a_game_may_shuffle_for_itself(mixed):
    shuffle = "lambda random, n: Setup(((Joker(),),) * n, random.randrange(n), Marks.STAR)"
    game = mixed("rules=RULES", f"rules=RULES, dealing=Dealing(shuffle={shuffle})")
    setups = {game.new_setup(4, seed=seed, is_short=True) for seed in range(40)}
    assert {(len(x.hands), x.dealer, x.is_short) for x in setups} == {
        (4, n, True) for n in range(4)
    }


def test_a_state_from_outside_is_held_to_the_bounds_and_the_invariant(nim):
    game = find_game(nim())
    state = game.start(game.new_setup(2, heaps=(1, 2, 3)))
    game.check_state(state)
    with pytest.raises(InvalidInput, match="state.turn must be 0 to 3"):  # noqa: RUF043
        game.check_state(type(state)(state.options, 2, state.heaps, 4))
    with pytest.raises(InvalidInput, match="The turn is that of a seat at the table"):
        game.check_state(type(state)(state.options, 2, state.heaps, 3))
