"""A round of Défifoo Orange: place or forfeit, reveal, draw."""

import pytest

from rulespec import IllegalMove, defifoo
from rulespec.defifoo import Card, FaceDown, Forfeit, PublicPlayer, Space, View
from tests.games.defifoo.table import aside, stack, table
from tests.games.playing import listed, play, refusals, words

rule = pytest.mark.rule

HAND = "P1 straw, P1 straw, P1 wood, P1 stone, P1 fire"


@rule("defifoo.place", "defifoo.round-ends")
def test_nothing_is_turned_up_until_the_last_player_acts():
    state = play(table(holding=HAND, players=3), "P1 wood A1", "P3 straw A2")
    assert state.players[0].face_down == FaceDown(Card.WOOD, Space.A1)
    assert words(state.players[0].hand) == "straw straw stone fire"
    assert (stack(state, "A1"), stack(state, "A2"), state.round) == ([], [], 1)


@rule("defifoo.reveal", "defifoo.draw")
def test_the_last_card_brings_the_reveal_and_the_draw():
    state = play(table(holding=HAND + ", P1 straw, P1 lightning"), "P1 wood A1", "P2 straw G8")
    assert (stack(state, "A1"), stack(state, "G8"), state.round) == (["P1 wood"], ["P2 straw"], 2)
    player = state.players[0]
    assert words(player.hand) == "straw straw straw stone fire"
    assert (len(player.pile), player.pile[0], player.face_down) == (11, Card.LIGHTNING, None)


@rule("defifoo.order-of-arrival")
def test_anyone_who_has_not_acted_may_act_next():
    state = table(players=3)
    assert defifoo.to_move(state) == (0, 1, 2)
    assert defifoo.to_move(play(state, "P3 straw A1")) == (0, 1)
    assert defifoo.to_move(play(state, "P3 straw A1", "P1 forfeit straw")) == (1,)


@rule("defifoo.one-card-a-round", "defifoo.placed-card-stays")
def test_a_player_acts_once_a_round():
    for first in ("P1 straw A1", "P1 forfeit straw"):
        state = play(table(), first)
        assert refusals(state, "P1 straw A2") == ["one-card-a-round"]
        assert refusals(state, "P1 forfeit straw") == ["one-card-a-round"]


@rule("defifoo.first-come", "defifoo.try-another-space")
def test_the_first_card_keeps_a_space_and_the_loser_tries_another():
    state = play(table(holding="P1 stone, P1 lightning"), "P2 straw D5")
    assert refusals(state, "P1 stone D5") == refusals(state, "P1 lightning D5") == ["first-come"]
    assert stack(play(state, "P1 stone D6"), "D6") == ["P1 stone"]


@rule("defifoo.card-from-hand")
def test_only_a_held_card_is_played():
    state = table(holding=HAND)
    assert refusals(state, "P1 lightning A1") == ["card-from-hand"]
    assert refusals(state, "P1 forfeit lightning") == ["card-from-hand"]


@rule("defifoo.seats")
def test_only_the_players_play():
    assert refusals(table(), "P3 straw A1") == ["seats"]
    with pytest.raises(IllegalMove, match=r"\[defifoo.seats\]"):
        defifoo.apply(table(), Forfeit(-1, Card.STRAW))


@rule("defifoo.forfeit")
def test_a_forfeited_card_is_set_aside_at_the_reveal():
    state = play(table(holding=HAND), "P1 forfeit stone")
    assert (state.players[0].face_down, aside(state.players[0])) == (FaceDown(Card.STONE, None), {})
    state = play(state, "P2 straw A1")
    assert (aside(state.players[0]), len(state.players[0].hand)) == ({"stone": 1}, 5)


@rule("defifoo.when-to-forfeit")
def test_without_a_clock_only_a_stuck_player_forfeits():
    filling = [f"P1 wood A{n}, P2 straw A{n + 1}" for n in (1, 3, 5)]
    straw_only = ", ".join(["P1 straw"] * 5)
    state = table(*filling, holding=straw_only, continents=1, forfeit="only-when-stuck")
    assert listed(state, "P1") == {"straw A7", "straw A8"}
    assert refusals(state, "P1 forfeit straw") == ["when-to-forfeit"]

    rounds = [f"P1 wood A{n}, P2 straw A{n + 1}, P3 wood A{n + 2}" for n in (1, 4)]
    state = table(*rounds, holding=straw_only, players=3, continents=1, forfeit="only-when-stuck")
    state = play(state, "P2 straw A7")
    assert listed(state, "P1") == {"straw A8"}
    assert listed(play(state, "P3 straw A8"), "P1") == {"forfeit straw"}


@rule("defifoo.empty-pile")
def test_hands_shrink_from_round_fourteen():
    sizes = [len(table(*[""] * rounds).players[0].hand) for rounds in range(11, 18)]
    assert sizes == [5, 5, 4, 3, 2, 1, 0]


@rule("defifoo.end")
def test_the_game_ends_when_the_last_cards_are_turned_up():
    state = play(table(*[""] * 16, holding="P1 straw, P2 wood"), "P1 straw A1")
    assert (defifoo.to_move(state), defifoo.outcome(state)) == ((1,), None)
    state = play(state, "P2 wood B1")
    assert (defifoo.to_move(state), listed(state)) == ((), set())
    assert defifoo.outcome(state).scores == (1, 1)
    assert refusals(state, "P1 straw A2") == ["end"]


@rule("defifoo.public", "defifoo.secret")
def test_a_view_is_the_public_facts_and_your_own_cards():
    state = table(
        "P1 straw A1, P2 forfeit fire, P3 wood C1",
        holding="P1 wood, P2 stone, P2 lightning",
        players=3,
        continents="A C",
        ages=[2, 0, 1],
        game_tie="youngest",
    )
    state = play(state, "P1 forfeit wood", "P2 stone A1")
    assert defifoo.view(state, 1) == View(
        seat=1,
        options=defifoo.Options(game_tie="youngest"),
        continents=(defifoo.Continent.A, defifoo.Continent.C),
        youngest_first=(2, 0, 1),
        round=2,
        players=(
            PublicPlayer(4, 11, has_acted=True, space=None, aside=(0, 0, 0, 0, 0)),
            PublicPlayer(4, 11, has_acted=True, space=Space.A1, aside=(0, 0, 0, 1, 0)),
            PublicPlayer(5, 11, has_acted=False, space=None, aside=(0, 0, 0, 0, 0)),
        ),
        board=state.board,
        hand=(Card.STRAW, Card.STRAW, Card.STRAW, Card.LIGHTNING),
        face_down=FaceDown(Card.STONE, Space.A1),
    )
