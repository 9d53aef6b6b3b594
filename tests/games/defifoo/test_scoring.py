"""Who wins a continent, a game and a series of Défifoo Orange."""

import pytest

from rulespec import InvalidInput, defifoo
from rulespec.defifoo import Continent, ContinentResult, Outcome, Tally
from tests.games.defifoo.table import ending
from tests.games.playing import words

rule = pytest.mark.rule


def winner(*rounds, **setup):
    return ending(*rounds, continents=1, **setup).continents[0].winner


@rule("defifoo.most-houses")
def test_more_houses_beat_stronger_ones():
    assert winner("P1 stone A1, P2 straw A2", "P2 straw A8") == 1


@rule("defifoo.stronger-houses")
def test_a_tie_goes_to_stone_then_wood():
    assert winner("P1 wood A1, P2 stone A2", "P1 wood A3, P2 straw A4") == 1
    assert winner("P1 stone A1, P2 stone A2", "P1 straw A3, P2 wood A4") == 1


@rule("defifoo.youngest-wins-tie")
def test_a_full_tie_goes_to_the_youngest():
    assert winner("P1 wood A1, P2 wood A2", ages=[0, 1]) == 0
    assert winner("P1 wood A1, P2 wood A2", ages=[1, 0]) == 1


@rule("defifoo.youngest-of-the-tied")
def test_age_decides_only_among_those_still_tied():
    assert winner("P1 wood A1, P2 straw A2, P3 wood A3", players=3, ages=[1, 2, 0]) == 2


@rule("defifoo.top-house-counts")
def test_covered_and_burnt_houses_count_for_nobody():
    rounds = ("P1 straw B1, P2 stone B8", "P1 wood B2, P2 wood B1", "P1 straw B3, P2 fire B2")
    assert ending(*rounds, continents="B") == Outcome(
        winners=(1,),
        scores=(0, 1),
        continents=(
            ContinentResult(
                Continent.B,
                winner=1,
                tallies=(
                    Tally(0, houses=1, stone=0, wood=0, straw=1),
                    Tally(1, houses=2, stone=1, wood=1, straw=0),
                ),
            ),
        ),
    )


@rule("defifoo.empty-continent")
def test_a_continent_with_no_visible_house():
    burnt = ("P1 straw A1", "P1 fire A1")
    assert winner(*burnt, ages=[1, 0]) is None
    assert winner(*burnt, ages=[1, 0], empty_continent="youngest") == 1


@rule("defifoo.most-continents")
def test_most_continents_wins_not_most_houses():
    result = ending("P1 straw A1, P2 straw B1", "P1 straw A2, P2 straw G8", "P1 straw A3")
    assert (result.winners, result.scores) == ((1,), (1, 2))
    assert [each.winner for each in result.continents] == [0, 1, None, None, None, None, 1]


@rule("defifoo.game-tie")
def test_a_tie_for_the_game():
    tie, setup = "P1 straw A1, P3 straw B1", {"players": 3, "ages": [1, 2, 0]}
    assert ending(tie, **setup).winners == (0, 2)
    assert ending(tie, **setup, game_tie="youngest").winners == (2,)
    assert ending(**setup).winners == (0, 1, 2)
    assert ending(**setup, game_tie="youngest").winners == (1,)


def game_won(first="", second="", **setup):
    """The outcome of a game in which P1 and P2 take the continents with these letters."""
    moves = [f"P1 straw {each}1" for each in first] + [f"P2 straw {each}1" for each in second]
    return ending(*moves, **setup)


@rule("defifoo.series")
def test_a_series_goes_to_the_first_to_have_won_every_continent():
    games = [game_won("ABC", "DEFG"), game_won("CDEF", "AG"), game_won("G", "B")]
    standing = defifoo.series(games[:2])
    assert [words(won) for won in standing.won] == ["A B C D E F", "A D E F G"]
    assert standing.winners == ()
    assert defifoo.series(games).winners == (0,)


@rule("defifoo.series-tie")
def test_players_who_finish_a_series_together_share_it():
    assert defifoo.series([game_won("ABC", "DEFG"), game_won("DEFG", "ABC")]).winners == (0, 1)


@rule("defifoo.series-on-fewer-continents")
def test_a_small_table_counts_for_its_own_continents():
    standing = defifoo.series([game_won("F", "C", continents="C F")])
    assert ([words(won) for won in standing.won], standing.winners) == (["F", "C"], ())


@rule("defifoo.series-continues")
def test_a_series_keeps_its_players_and_stops_when_won():
    for games in ([game_won("ABCDEFG"), game_won()], [game_won(), game_won(players=3)]):
        with pytest.raises(InvalidInput, match=r"\[defifoo.series-continues\]"):
            defifoo.series(games)
