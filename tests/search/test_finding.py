"""Games for claims of every kind, in any game, and what a user may fix or offer."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from rulespec import InvalidInput, Record, defifoo, find_game, forfort, read_record, write_record
from rulespec.defifoo import Card
from rulespec.house_rules import load_house_rules
from rulespec.search import find
from rulespec.search.grading import Grader
from rulespec.symbolic.refusals import Refusal
from rulespec.verify import Ghost, assume, invariant, prove, question, refuted, theorem, witness
from rulespec.verify.search.finding import (
    best_game,
    find_game_for,
    illegal_move_shown,
    settle_by_game,
)
from rulespec.verify.settings import Settings
from tests.search import claims

TESTS = Path(__file__).parents[1]
SHORT = Settings(search=20_000)


def last(record):
    return list(record.states())[-1]


@pytest.mark.slow
def test_find_follows_a_distance_and_keeps_to_what_is_fixed():
    def armies_lacking(setup, moves, states):
        return 3 - len(states[-1].players[1].armies)

    game, options = find_game("forfort"), forfort.Options(hit="top-card")
    record = find(game, armies_lacking, 20_000, players=3, options=options)
    assert len(last(record).players[1].armies) == 3
    assert (len(record.setup.shuffles), record.setup.options) == (3, options)
    assert find(game, lambda *_: 1, 300) is None


@pytest.mark.slow
@pytest.mark.parametrize("attempt", range(6))
def test_the_game_shown_is_shrunk(attempt):
    record = find_game_for(claims.fire_on_two_houses, Settings(), only=attempt)
    assert (len(record.setup.shuffles), len(record.moves)) == (2, 6)
    assert record.setup.options == defifoo.Options()


@pytest.mark.slow
def test_an_outside_game_with_no_chance(tictactoe):
    State = tictactoe.state_type

    @question("a-draw-with-the-centre-last")
    def centre_last(before: State, move: tictactoe.move_type, after: State) -> bool:
        result = tictactoe.outcome(after)
        return result is not None and not result.winners and move.cell == 4

    record = find_game_for(centre_last, Settings(search=200_000))
    assert (len(record.moves), str(record.moves[-1].cell)) == (9, "B2")


def test_an_outside_game_whose_deal_matters(kuhn):
    @refuted("kuhn.the-jack-never-beats-the-king")
    def jack_loses(record: Record) -> bool:
        result = kuhn.GAME.outcome(last(record))
        return record.setup.cards != (kuhn.Card.JACK, kuhn.Card.KING) or result.winners == (1,)

    (text,) = settle_by_game(jack_loses, SHORT)["records"]
    assert read_record(text).moves == (kuhn.Bet(0), kuhn.Pass(1))


def test_a_small_game_is_not_searched_for_long(kuhn):
    calls = []
    assert find(kuhn.GAME, lambda *_: calls.append(1) or 1, 50_000) is None
    assert len(calls) < 3_000


@pytest.mark.slow
def test_a_house_rule_is_played():
    @witness("burnt-stone", players=2)
    def burnt_stone(state: defifoo.State) -> bool:
        return any([each.card for each in s] == [Card.FIRE, Card.STONE] for s in state.board)

    hot = load_house_rules(TESTS / "house_rules" / "files" / "hot.py")
    (text,) = prove(burnt_stone, game=hot, search=100_000).records
    assert len(read_record(text, game=hot).moves) == 4


def test_a_ghost_is_carried_along(tictactoe):
    State, Mark = tictactoe.state_type, tictactoe.move_type

    def none(state: State, seat: int) -> int:
        return 0

    def count(corners: int, before: State, move: Mark, after: State, seat: int) -> int:
        return corners + (move.seat == seat and move.cell in (0, 2, 6, 8))

    @invariant("three-corners-at-most", ghost=Ghost(none, count))
    def few_corners(state: State, corners: int, seat: int) -> bool:
        return corners <= 3

    record = find_game_for(few_corners, SHORT)
    assert sorted(move.cell for move in record.moves[::2]) == [0, 2, 6, 8]


def test_a_claim_about_any_move_is_tried_on_legal_and_illegal_ones(tictactoe):
    State, Mark = tictactoe.state_type, tictactoe.move_type

    @theorem("the-centre-is-never-open")
    def never_open(state: State, move: Mark) -> bool:
        return move.cell != 4 or not tictactoe.is_legal(state, move)

    @theorem("the-centre-is-always-open")
    def always_open(state: State, move: Mark) -> bool:
        assume(move.seat == state.turn and move.cell == 4)
        return tictactoe.is_legal(state, move)

    played, before = (find_game_for(claim, SHORT) for claim in (never_open, always_open))
    assert (played.moves[-1].cell, illegal_move_shown(never_open, played)) == (4, None)
    assert illegal_move_shown(always_open, before) == Mark(last(before).turn, played.moves[-1].cell)


@pytest.mark.slow
def test_a_claim_with_no_source_is_still_searched():
    names = {"State": defifoo.State, "__name__": "unwritten"}
    exec("def claim(state: State): return state.round == 3", names)
    record = find_game_for(question("third-round")(names["claim"]), SHORT, only=0)
    assert (last(record).round, len(record.moves)) == (3, 4)


def test_a_copy_that_goes_wrong_cannot_make_a_game_count(tictactoe):
    @question("only-in-the-copy")
    def only_in_the_copy(state: tictactoe.state_type) -> bool:
        return type(state.turn == 0) is not bool

    start = tictactoe.start(tictactoe.new_setup())
    assert Grader(tictactoe).distance(only_in_the_copy.claim, True, start) == 0
    assert find_game_for(only_in_the_copy, SHORT, only=0) is None


def test_the_highest_and_the_lowest(tictactoe):
    def marks_of_a_win(record: Record) -> int | None:
        result = tictactoe.outcome(last(record))
        return len(record.moves) if result and result.winners == (1,) else None

    def nothing(state: tictactoe.state_type) -> int:
        assume(False)

    def text(state: tictactoe.state_type) -> int:
        return "three"

    settings = Settings(search=3_000)
    for highest, marks in ((True, 8), (False, 6)):
        value, record = best_game(tictactoe, marks_of_a_win, highest, settings)
        assert value == len(record.moves) == marks
    assert best_game(tictactoe, nothing, True, Settings(search=100)) is None
    with pytest.raises(Refusal, match="returns a whole number or None, not 'three'"):
        best_game(tictactoe, text, True, settings)


def second_round(state: defifoo.State) -> bool:
    return state.round == 2


def played(*moves, **choices):
    setup = defifoo.new_setup(
        shuffles=[sorted(defifoo.new_setup(seed=1).shuffles[0])] * 2, **choices
    )
    return read_record(write_record(Record(setup, map(defifoo.read_move, moves))))


ROUND = "P1 straw A1", "P2 straw A2"


@pytest.mark.slow
def test_players_and_options_are_fixed_by_the_decorator_or_the_call():
    wasted = defifoo.Options(misplaced_card="wasted")
    for result in (
        prove(witness("fixed", players=3, options=wasted)(second_round), search=3_000),
        prove(witness("free")(second_round), players=3, options=wasted, search=3_000),
    ):
        record = read_record(result.records[0])
        assert (len(record.moves), record.setup.options) == (3, wasted)
    result = prove(witness("missed")(second_round), players=3, options=wasted, search=0)
    assert "in games with 3 players and misplaced-card=wasted, which proves" in result.reason


@pytest.mark.slow
def test_what_is_fixed_never_narrows_a_proof(tictactoe):
    @question("a-third-seat", players=2)
    def third_seat(state: tictactoe.state_type) -> bool:
        return state.turn == 2

    result = prove(third_seat, search=10)
    assert result.status == "proved"
    assert "only the search was limited" in result.reason


def test_an_offered_record_is_shown_as_far_as_it_is_needed():
    record = played(*ROUND, "P1 straw A3")
    for result in (
        prove(witness("declared", record=record)(second_round), search=0),
        prove(witness("passed")(second_round), witness=record, search=0),
    ):
        assert result.records == (write_record(played(*ROUND)),)


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ({"witness": played(ROUND[0])}, "does not show the claim: second_round is never true"),
        ({"witness": played(ROUND[0], "P2 straw A1")}, r"not a legal game: at its line 8, .*first"),
        ({"witness": played(*ROUND), "players": 3}, "not a game with 3 players"),
        ({"witness": Record(forfort.new_setup(seed=1))}, "a game of Forfort, not of Défifoo"),
        ({"witness": "game.txt"}, "offered as a Record"),
        ({"players": 7}, "is for 2 to 6 players, not 7"),
        ({"options": forfort.Options()}, "options must be a defifoo.Options"),
    ],
)
def test_what_does_not_suit_the_claim_is_refused(given, why):
    with pytest.raises(InvalidInput, match=why):
        prove(witness("refused")(second_round), **given)


@pytest.mark.slow
def test_the_command_takes_the_same(cli):
    Path("mine.py").write_text(
        "from rulespec.defifoo import State\nfrom rulespec.verify import witness\n"
        "@witness('mine')\ndef mine(state: State): return state.round == 2\n"
    )
    Path("game.txt").write_text(write_record(played(*ROUND)))

    def shown(*flags):
        status, printed = cli("prove", "mine.py", "--json", "-j1", "--search", 3_000, *flags)
        assert status == 0
        return read_record(json.loads(printed.splitlines()[0])["records"][0])

    record = shown("--players", 4, "--option", "game-tie=youngest")
    assert (len(record.moves), record.setup.options.game_tie) == (4, "youngest")
    assert shown("--witness", "game.txt") == played(*ROUND)
    for flags, why in (
        (("--option", "hit=top-card"), "--option is for one game's claims"),
        (("--game", "defifoo", "--witness", "game.txt"), "a witness is for one claim"),
    ):
        status, printed = cli("prove", *flags)
        assert status == 2
        assert why in printed


@pytest.mark.slow
def test_an_early_search_finds_a_rare_move_and_the_same_game_in_any_process():
    script = (
        "from tests.search.test_finding import *\n"
        "print(write_record(find_game_for(claims.watchtower_is_safe, Settings(), only=1)), end='')"
    )
    other = subprocess.run(
        [sys.executable, "-c", script],
        env={**os.environ, "PYTHONHASHSEED": "1", "PYTHONPATH": str(TESTS.parent)},
        capture_output=True,
        encoding="utf-8",
    )
    record = find_game_for(claims.watchtower_is_safe, Settings(), only=1)
    assert isinstance(record.moves[-1].aim, forfort.TrebuchetPower)
    assert other.stdout == write_record(record)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "name",
    ["six_armies", "six_fires", "score_of_23", "winner_with_no_house", "all_seven_among_six"],
)
def test_a_rare_game_is_found_within_the_default_budget(name):
    claim = getattr(claims, name)
    record = find_game_for(claim, Settings())
    assert claim.claim(last(record))


@pytest.mark.exhaustive
def test_so_is_a_fort_in_seven_turns():
    (text,) = settle_by_game(claims.fort_in_seven, Settings())["records"]
    assert claims.fort_in_seven.claim(read_record(text))
