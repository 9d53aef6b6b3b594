"""Forfort's components and set-up."""

from collections import Counter

import pytest
from attrs import evolve

from rulespec import InvalidInput, find_game, find_rule, forfort
from rulespec.forfort import STAND_IN_EDITION, DeckCard, Location, PowersBoard
from tests.games.forfort.table import EVERYWHERE, dungeons, fort, mover
from tests.games.playing import listed, play, refusals, words

rule = pytest.mark.rule

STAND_IN_CARDS = Counter(
    """straight:trebuchet1/- straight:-/trebuchet3 straight:siege/- straight:-/siege
    straight:ram/- straight:-/ram straight:mason/- straight:-/mason straight:drawbridge/-
    straight:-/drawbridge angle:trebuchet2/siege angle:siege/ram angle:ram/mason
    angle:mason/drawbridge angle:drawbridge/trebuchet2""".split()  # noqa: SIM905
) + Counter({"angle": 5, "protected-straight": 2, "protected-angle": 2, "army": 3})


def dealt(*top, players=2):
    """A new game in which everyone's shuffle starts with these cards."""
    rest = STAND_IN_CARDS - Counter(card.partition("@")[0] for card in top)
    shuffle = [*top, *(f"{card}@0" for card in rest.elements())]
    return forfort.new_game(shuffles=[shuffle] * players)


def edition_of(cards):
    deck = tuple(DeckCard(forfort.read_card(card), (Location.N,)) for card in cards)
    return forfort.Edition("trial", deck, STAND_IN_EDITION.powers)


@rule("forfort.players")
def test_two_to_four_play():
    assert [len(forfort.new_game(n, seed=1).players) for n in (2, 3, 4)] == [2, 3, 4]
    for players in (-1, 0, 1, 5, 9):
        with pytest.raises(InvalidInput, match=r"2 to 4 players \[forfort.players\]"):
            forfort.new_game(players, seed=1)
    setup = forfort.new_setup(4, seed=1)
    for shuffles in (setup.shuffles[:1], setup.shuffles + setup.shuffles[:1]):
        with pytest.raises(InvalidInput, match=r"\[forfort.players\]"):
            forfort.start(evolve(setup, shuffles=shuffles))


@rule("forfort.components", "forfort.three-armies", "forfort.symbols", "forfort.stand-in-cards")
def test_the_deck_has_the_printed_counts_and_the_stand_in_symbols():
    cards = find_rule("forfort.components").function()
    assert cards == tuple(each.card for each in STAND_IN_EDITION.deck)
    assert Counter(map(str, cards)) == STAND_IN_CARDS
    assert [sum(card.kind == kind for card in cards) for kind in range(5)] == [10, 10, 2, 2, 3]
    ends = Counter(str(end).rstrip("123") for card in cards for end in (card.left, card.right))
    assert ends == {"-": 34, "trebuchet": 4, "siege": 4, "ram": 4, "mason": 4, "drawbridge": 4}


@rule("forfort.stand-in-arrows", "forfort.stand-in-powers")
def test_the_stand_in_backs_and_board():
    back = find_rule("forfort.stand-in-arrows").function()
    assert {words(each.arrows) for each in STAND_IN_EDITION.deck} == {words(back)} == {"N NE E SE"}
    board = find_rule("forfort.stand-in-powers").function()
    assert board == STAND_IN_EDITION.powers == PowersBoard((1, 1, 1, 1, 1), (1, 2, 3), (1,))


@rule("forfort.editions")
def test_a_deck_is_8_to_32_walls_and_armies_with_at_most_4_armies():
    for cards in (["angle"] * 8, ["straight"] * 28 + ["army"] * 4):
        assert dungeons(forfort.new_game(seed=1, edition=edition_of(cards))) == [len(cards) - 3] * 2
    for cards in (
        ["angle"] * 7,
        ["angle"] * 33,
        ["angle"] * 8 + ["army"] * 5,
        ["angle"] * 8 + ["helping-camp"],
    ):
        with pytest.raises(InvalidInput, match=r"\[forfort.editions\]"):
            forfort.new_game(seed=1, edition=edition_of(cards))


def test_the_prover_is_told_that_a_shuffle_has_the_decks_length_and_armies():
    setup = forfort.new_setup(2, seed=1)
    first, second = setup.shuffles
    wall = next(each for each in second if each.card != forfort.ARMY)
    unarmed = tuple(wall if each.card == forfort.ARMY else each for each in second)
    against = find_game("forfort").rules.against_setup
    assert against(setup) == ()
    for wrong in ((*second, wall), unarmed):
        assert against(evolve(setup, shuffles=(first, wrong)))


@rule("forfort.quarter-turns")
def test_quarter_turns_move_the_arrows_clockwise():
    state = dealt("army@0", "army@0", "army@0", "angle@0", "angle@1", "angle@2", "angle@3")
    lying = [words(each.arrows) for each in state.players[0].dungeon[:4]]
    assert lying == ["N NE E SE", "E SE S SW", "S SW W NW", "N NE W NW"]
    turned = find_rule("forfort.quarter-turns").function
    assert turned((Location.NE, Location.W), 1) == (Location.N, Location.SE)


@rule("forfort.deal")
def test_three_cards_in_hand_and_three_camps_in_reserve():
    state = dealt("army@0", "protected-angle@1", "angle@2", "straight:ram/-@3")
    player = state.players[1]
    assert words(player.hand) == "angle protected-angle army"
    assert (len(player.dungeon), str(player.dungeon[0].card)) == (24, "straight:ram/-")
    assert (player.reserve, player.discards, player.armies, player.fort) == (3, (), (), ((),) * 8)
    assert (mover(state), state.last_turn, state.waiting) == ("P1", False, (0, 0, 0, 0, 0))


@rule("forfort.builder-camp", "forfort.camp-order")
def test_builder_camps_go_anywhere_in_seat_order():
    state = dealt(players=3)
    assert listed(state) == {f"P1 camp {location}" for location in EVERYWHERE.split()}
    assert refusals(state, "P2 camp N") == ["your-turn"]
    state = play(state, "P1 camp SW", "P2 camp N", "P3 camp SW")
    assert [fort(state, n) for n in (1, 2)] == [{"SW": "builder-camp"}, {"N": "builder-camp"}]
    assert (mover(state), dungeons(state)) == ("P1", [24, 24, 24])


@rule("forfort.camps-first", "forfort.camp-once")
def test_camps_come_first_and_only_then():
    state = play(dealt("army@0"), "P1 camp N")
    assert refusals(state, "P2 discard army") == ["camps-first"]
    assert refusals(state, "P2 power drawbridge N") == ["camps-first", "power-must-wait"]
    assert refusals(play(state, "P2 camp N"), "P1 camp S") == ["camp-once"]
