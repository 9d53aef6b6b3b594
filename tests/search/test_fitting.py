"""A deal chosen late."""

import pytest

from rulespec import InvalidInput, Record, find_game
from rulespec.contract.play import varied_game
from rulespec.search.fitting import fit_deal

TABLE = {"defifoo": ("continents", "youngest_first"), "forfort": ()}


def refitted(name, seed, players):
    game = find_game(name)
    setup, moves, _ = varied_game(game, seed, players=players)
    table = {field: getattr(setup, field) for field in TABLE[name]}
    like = game.new_setup(players, seed=seed, options=setup.options, **table)
    fit = fit_deal(game, moves, like, keep=TABLE[name])
    assert fit.stuck_at is None
    assert all(getattr(fit.setup, field) == table[field] for field in table)
    assert like != fit.setup
    assert game.outcome(list(Record(fit.setup, moves).states())[-1])


@pytest.mark.parametrize("name", TABLE)
def test_a_whole_game_gets_a_deal_that_fits_it(name):
    refitted(name, 0, 2)


@pytest.mark.slow
@pytest.mark.parametrize("name", TABLE)
def test_so_do_games_at_larger_tables(name):
    for seed in range(1, 5):
        refitted(name, seed, 3 + seed % 2)


def test_it_names_the_first_move_that_no_deal_allows_or_says_that_it_gave_up():
    game = find_game("defifoo")
    texts = "P1 forfeit fire", "P2 forfeit fire", "P1 forfeit fire", "P2 forfeit straw"
    moves, like = [*map(game.read_move, texts)], game.new_setup(2, seed=1)
    assert fit_deal(game, moves, like, budget=1).gave_up
    fit = fit_deal(game, moves, like, budget=1_000)
    assert (fit.stuck_at, fit.gave_up) == (2, False)
    assert [rule.id for rule in fit.rules] == ["defifoo.card-from-hand"]


def test_with_few_set_ups_it_tries_them_all_and_is_sure(kuhn):
    fit = fit_deal(kuhn.GAME, [kuhn.Bet(0), kuhn.Bet(0)], kuhn.GAME.new_setup(seed=1))
    assert (fit.stuck_at, fit.gave_up, fit.rules[0].id) == (1, False, "kuhn.turns")


def test_a_field_to_keep_must_exist():
    game = find_game("defifoo")
    with pytest.raises(InvalidInput, match="has no 'table'"):
        fit_deal(game, [], game.new_setup(2, seed=1), keep=["table"])
