"""Défifoo Orange before the first round."""

import pytest
from attrs import evolve

from rulespec import InvalidInput, defifoo
from rulespec.defifoo import Card, Continent
from tests.games.defifoo.table import table
from tests.games.playing import listed, refusals, words

rule = pytest.mark.rule

SHUFFLE = (
    "stone straw lightning wood straw fire stone wood straw "
    "straw wood stone straw wood straw wood straw"
)
SETUP = {"shuffles": [SHUFFLE.split()] * 2}


@rule("defifoo.players")
def test_two_to_six_play():
    assert [len(defifoo.new_game(n, seed=1).players) for n in (2, 3, 4, 5, 6)] == [2, 3, 4, 5, 6]
    for players in (-1, 0, 1, 7, 9):
        with pytest.raises(InvalidInput, match=r"2 to 6 players \[defifoo.players\]"):
            defifoo.new_game(players, seed=1)


@rule("defifoo.deck")
def test_a_deck_is_seventeen_given_cards():
    for cards in defifoo.new_setup(3, seed=5).shuffles:
        assert [cards.count(card) for card in Card] == [7, 5, 3, 1, 1]
    for wrong in (SHUFFLE.replace("fire", "stone"), SHUFFLE + " straw", SHUFFLE[6:]):
        with pytest.raises(InvalidInput, match=r"\[defifoo.deck\]"):
            defifoo.new_game(shuffles=[SHUFFLE.split(), wrong.split()])


@rule("defifoo.deal")
def test_the_top_five_cards_are_the_hand():
    state = defifoo.new_game(**SETUP)
    player = state.players[1]
    assert words(player.hand) == "straw straw wood stone lightning"
    assert (
        words(player.pile) == "fire stone wood straw straw wood stone straw wood straw wood straw"
    )
    assert (player.face_down, player.aside, state.round) == (None, (0, 0, 0, 0, 0), 1)


@rule("defifoo.continents")
def test_seven_continents_have_eight_free_spaces_each():
    spaces = {letter + number for letter in "ABCDEFG" for number in "12345678"}
    assert listed(table(), "P1 straw") == spaces
    assert table().board == ((),) * 56


@rule("defifoo.table-size")
def test_a_table_takes_one_to_seven_different_continents():
    assert words(table(continents=1).continents) == "A"
    assert words(table(continents="F A C").continents) == "A C F"
    for wrong in (0, 8, "A A", "A B B", "A A B", []):
        with pytest.raises(InvalidInput, match=r"\[defifoo.table-size\]"):
            table(continents=wrong)


@rule("defifoo.continent-on-table")
def test_a_continent_left_out_takes_no_card():
    state = table(continents="A C")
    assert refusals(state, "P1 straw A8") == refusals(state, "P1 straw C1") == []
    assert refusals(state, "P1 straw B1") == ["continent-on-table"]
    assert refusals(state, "P1 straw B8") == ["continent-on-table"]


@rule("defifoo.age-order")
def test_the_order_of_age_names_everyone_once():
    assert table(players=3).youngest_first == (0, 1, 2)
    assert table(players=3, ages=[2, 0, 1]).youngest_first == (2, 0, 1)
    for wrong in ([0, 1], [0, 1, 1], [0, 1, 3], [0, 1, 2, 0]):
        with pytest.raises(InvalidInput, match=r"\[defifoo.age-order\]"):
            table(players=3, ages=wrong)


def test_a_hand_built_setup_is_held_to_the_same_rules():
    setup = defifoo.new_setup(**SETUP)
    for broken, changes in {
        "players": {"shuffles": setup.shuffles[:1], "youngest_first": (0,)},
        "table-size": {"continents": (Continent.B, Continent.A)},
        "age-order": {"youngest_first": (1, 1)},
        "deck": {"shuffles": (setup.shuffles[0], (Card.STONE,) * 17)},
    }.items():
        with pytest.raises(InvalidInput, match=rf"\[defifoo.{broken}\]"):
            defifoo.start(evolve(setup, **changes))
