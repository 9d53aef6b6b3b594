"""The public hypothesis strategies."""

import re
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from rulespec import InvalidInput, defifoo, forfort, read_record, strategies
from rulespec.games import find_game, game_names
from tests.games.corpus import random_edition

each_game = pytest.mark.parametrize("name", game_names())


def sample(strategy, count):
    found = []

    @settings(max_examples=count, derandomize=True)
    @given(strategy)
    def collect(value):
        found.append(value)

    collect()
    return found


@each_game
def test_setups_vary_the_table_and_the_options(name):
    setups = sample(strategies.setups(name), 100)
    assert {len(each.shuffles) for each in setups} == set(find_game(name).players)
    assert len({each.options for each in setups}) > 6
    assert len({each.shuffles for each in setups}) > 40


def test_what_is_given_is_kept():
    options, edition = forfort.Options(hit="top-card"), random_edition(Random(1))
    for state in sample(strategies.states(forfort, players=3, options=options, edition=edition), 5):
        assert (len(state.players), state.options, state.edition) == (3, options, edition)


def test_games_are_legal_and_finished_and_follow_the_policy():
    records = sample(strategies.games(forfort, players=2, policy="build"), 8)
    results = [forfort.outcome(list(record.states())[-1]) for record in records]
    assert sum(result.fort_completed for result in results) >= 6


@each_game
def test_states_can_be_held_to_finished_or_unfinished_games(name):
    game = find_game(name)
    for over in (False, True):
        for state in sample(strategies.states(name, players=2, over=over), 8):
            game.check_state(state)
            assert (game.outcome(state) is not None) == over


def test_states_spread_over_the_whole_game():
    rounds = [state.round for state in sample(strategies.states(defifoo, players=2), 80)]
    assert len(set(rounds)) >= 10
    assert rounds.count(1) < len(rounds) / 2


@each_game
@settings(max_examples=10)
@given(data=st.data())
def test_legal_moves_are_legal(name, data):
    game = find_game(name)
    state = data.draw(strategies.states(name, players=2, over=False))
    seat = game.to_move(state)[-1]
    move = data.draw(strategies.legal_moves(state, seat))
    assert (move.seat, game.broken_rules(state, move)) == (seat, ())
    assert not game.broken_rules(state, data.draw(strategies.legal_moves(state)))


def test_a_seat_with_no_move_gives_the_empty_strategy():
    assert strategies.legal_moves(forfort.new_game(seed=1), 1).is_empty


def test_a_failure_comes_with_the_record_that_leads_to_it():
    failing = []

    @settings(phases=[Phase.generate], derandomize=True)
    @given(strategies.states(defifoo, players=2))
    def nothing_is_built(state):
        failing.append(state)
        assert not any(state.board)

    with pytest.raises(AssertionError) as failure:
        nothing_is_built()
    record = re.search(r"(?ms)^game: .*?\n\n.*?\n(\n|\Z)", "\n".join(failure.value.__notes__))
    assert list(read_record(record[0]).states())[-1] == failing[-1]


@pytest.mark.parametrize(
    ("game", "arguments", "cause"),
    [
        ("forfot", {}, "did you mean 'forfort'"),
        (re, {}, "'re' is not a game"),
        (None, {}, "a game's name or its module"),
        (defifoo, {"players": 7}, "2 to 6 players"),
        (defifoo, {"players": 0}, "2 to 6 players"),
        (defifoo, {"options": forfort.Options()}, "options must be"),
        (defifoo, {"edition": forfort.STAND_IN_EDITION}, "has no editions"),
        (defifoo, {"policy": "fil"}, "did you mean 'fill'"),
        (defifoo, {"over": "yes"}, "over must be"),
    ],
)
def test_a_wrong_argument_is_refused_at_once(game, arguments, cause):
    with pytest.raises(InvalidInput, match=cause):
        strategies.states(game, **arguments)
