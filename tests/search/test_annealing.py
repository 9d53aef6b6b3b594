"""Small changes to a whole game, and what a search does once it is stuck."""

from random import Random

import pytest

from rulespec import defifoo, find_game
from rulespec.contract.play import varied_game
from rulespec.search.deals import Dealer
from rulespec.search.growing import Grower, Style
from rulespec.search.playing import Budget, DeadEnd, Goal, Line
from rulespec.search.varying import Varier
from rulespec.verify import question
from rulespec.verify.search.finding import find_game_for
from rulespec.verify.search.goals import Sought
from rulespec.verify.settings import Settings
from tests.search import claims


def dealer_of(game):
    random = Random(0)
    return Dealer(game, lambda players: game.dealing.varied_setup(random, players=players), random)


@pytest.mark.parametrize("name", ["defifoo", "forfort"])
@pytest.mark.parametrize(
    "change", ["alike", "other", "draw", "best", "swap", "drop", "add", "deal"]
)
def test_a_finished_game_is_still_legal_and_finished_after_a_change(name, change):
    game, random = find_game(name), Random(0)
    setup, moves, states = varied_game(game, 1, players=2)
    goal = Goal(lambda setup, moves, states: 1 + random.random())
    old = Line(game, goal, Budget(10**6), setup, list(moves), list(states))
    dealer, made = dealer_of(game), 0
    varier = Varier(dealer, Grower(dealer, random), lambda setup: None, random)
    style = Style([next(iter(game.policies.values()))] * 2, width=6)
    for at in range(2, len(moves), 3):
        try:
            line = varier.varied(old, change, at, style, 1_000)
        except DeadEnd:
            continue
        assert list(line.record().states()) == line.states
        assert not line.to_move()
        made += line.record() != old.record()
    assert made
    assert (old.moves, old.states) == (list(moves), list(states))


def test_a_set_up_gains_or_loses_one_thing():
    dealer = dealer_of(find_game("defifoo"))
    setup = defifoo.new_setup(2, seed=1, continents=list(defifoo.Continent)[1:4])
    made = [each for _ in range(30) if (each := dealer.resized(setup))]
    assert {len(each.continents) for each in made} == {2, 4}
    assert all(len(set(each.continents) ^ set(setup.continents)) == 1 for each in made)


def test_the_players_who_stay_keep_their_cards_at_another_table_size():
    dealer = dealer_of(find_game("defifoo"))
    two, three = defifoo.new_setup(2, seed=1), defifoo.new_setup(3, seed=2)
    assert dealer.reseated(two, three).shuffles == (*two.shuffles, three.shuffles[2])
    assert dealer.reseated(three, two).shuffles == three.shuffles[:2]


def test_what_a_stuck_game_lacks_counts_for_more_at_its_table_size():
    @question("late-and-early")
    def late_and_early(state: defifoo.State) -> bool:
        return state.round >= 3 and state.round <= 1

    def game(players, rounds):
        setup, moves, states = varied_game(find_game("defifoo"), 1, players=players)
        return setup, list(moves[: players * rounds]), list(states[: players * rounds + 1])

    goal, early, late = Sought(late_and_early).goal, game(2, 0), game(2, 2)
    assert goal.distance(*early) == goal.distance(*late) == 2
    assert goal.stress(*early) == goal.stress(*early) == 2
    assert goal.distance(*late) < 2 < goal.distance(*early)
    assert goal.distance(*game(3, 0)) == 2


@pytest.mark.slow
def test_an_exact_ending_is_found():
    record = find_game_for(claims.ladder, Settings(search=300_000, players=3))
    assert claims.ladder.claim(list(record.states())[-1])
