"""Turns, the end of a game of Forfort, and what a player may know."""

import pytest

from rulespec import forfort
from rulespec.forfort import Army, Heading, Location, Outcome, Phase, Points, PublicPlayer, View
from tests.games.forfort.table import armies, dungeons, fort, mover, seat, table, waiting
from tests.games.playing import listed, play, refusals, words

rule = pytest.mark.rule

SEVEN = {
    **dict.fromkeys(("NW", "SE", "SW"), "angle"),
    **dict.fromkeys(("E", "S", "W"), "protected-straight"),
    "N": "straight:-/siege",
}
SIEGE = "P1 use straight:siege/- siege P2"


@rule("forfort.turn", "forfort.draw")
def test_a_turn_is_one_action_and_one_draw():
    state = table(seat("army angle", dungeon="protected-angle army"), seat())
    state = play(state, "P1 discard straight")
    assert words(state.players[0].hand) == "angle protected-angle army"
    assert (dungeons(state), mover(state)) == ([1, 6], "P2")


@rule("forfort.your-turn", "forfort.turn-order")
def test_play_goes_clockwise():
    state = table(seat(), seat(), seat(), turn=2)
    for other in ("P1", "P3", "P4"):
        assert refusals(state, f"{other} discard straight") == ["your-turn"]
    assert mover(play(state, "P2 discard straight")) == "P3"
    assert mover(play(state, "P2 discard straight", "P3 discard straight")) == "P1"


@rule("forfort.complete-fort", "forfort.game-over")
def test_the_eighth_fortification_wins():
    state = table(seat(), seat("angle", NE="builder-camp", **SEVEN), turn=2)
    assert forfort.outcome(play(state, "P2 discard angle")) is None
    state = play(state, "P2 build angle NE")
    assert forfort.outcome(state) == Outcome(
        winners=(1,),
        scores=(5, 21),
        points=(Points(0, 0, 2, 3), Points(16, 0, 2, 3)),
        fort_completed=True,
    )
    assert (mover(state), listed(state)) == ("", set())
    assert refusals(state, "P2 discard straight") == ["game-over"]


def test_a_camp_is_no_fortification():
    state = table(seat("straight:drawbridge/-", **SEVEN), seat())
    assert mover(play(state, "P1 use straight:drawbridge/- drawbridge NE")) == "P2"


@rule("forfort.win-at-once")
def test_a_complete_fort_wins_before_any_power_or_draw_whatever_the_points():
    mine = seat("angle:siege/-", discards="helping-camp " * 3, **SEVEN)
    rival = seat(armies="P3 N east, P3 S east, P3 E north", **SEVEN)
    state = play(table(mine, rival, seat()), "P1 build angle:siege/- NE")
    result = forfort.outcome(state)
    assert (result.winners, result.scores) == ((0,), (18, 22, 5))
    assert (waiting(state), dungeons(state)) == ({}, [6, 6, 6])


def test_a_mason_can_complete_a_fort_even_in_the_last_turn():
    mine = seat("straight:mason/-", discards="angle", **SEVEN)
    state = table(mine, seat(dungeon=0), last_turn=True)
    assert forfort.outcome(play(state, "P1 use straight:mason/- mason angle NE")).fort_completed


@rule("forfort.out", "forfort.out-at-once")
def test_a_player_is_out_once_their_last_card_is_drawn_or_destroyed():
    state = play(table(seat("straight:siege/-"), seat(dungeon=1), seat(dungeon=1), seat()), SIEGE)
    assert mover(state) == "P3"
    state = play(state, "P3 discard straight", "P4 discard straight", "P1 discard straight")
    assert (mover(state), state.last_turn) == ("P4", False)


@rule("forfort.out-takes-no-turn")
def test_the_armies_of_a_player_who_is_out_stay_and_can_be_repelled():
    state = table(seat("army", N="straight"), seat(dungeon=0, armies="P1 NW east"), seat())
    state = play(state, "P1 discard straight", "P3 discard straight")
    assert (armies(state, 2), fort(state, 1)) == ("P1 NW east", {"N": "straight"})
    assert armies(play(state, "P1 repel NW"), 2) == ""


@rule("forfort.last-turn")
def test_the_last_dungeon_takes_one_last_turn_march_included():
    state = table(seat(dungeon=1, N="straight"), seat(armies="P1 NW east"))
    state = play(state, "P1 discard straight")
    assert (mover(state), state.last_turn, fort(state, 1)) == ("P2", True, {})
    state = play(state, "P2 discard straight")
    assert (mover(state), armies(state, 2)) == ("", "P1 N east")


@rule("forfort.last-turn-timing")
def test_emptying_the_last_rival_dungeon_earns_the_last_turn():
    state = play(table(seat("straight:siege/-"), seat(dungeon=1)), SIEGE)
    assert (mover(state), state.last_turn, dungeons(state)) == ("P1", True, [5, 0])
    assert mover(play(state, "P1 discard straight")) == ""


def test_with_no_dungeon_left_nobody_takes_a_last_turn():
    state = play(table(seat("straight:siege/-", dungeon=1), seat(dungeon=1)), SIEGE)
    assert (mover(state), state.last_turn, forfort.outcome(state).winners) == ("", False, (0, 1))


@rule("forfort.last-turn-draw")
def test_the_last_draw_can_cost_the_dungeons_points():
    for option, scores in {"drawn": (3, 3), "skipped": (3, 5)}.items():
        state = table(seat(dungeon=1), seat(dungeon=1), last_turn_draw=option)
        state = play(state, "P1 discard straight", "P2 discard straight")
        assert forfort.outcome(state).scores == scores


@rule("forfort.points", "forfort.most-points")
def test_points_are_itemised_and_a_player_who_is_out_can_win():
    mine = seat(N="straight straight", E="helping-camp", armies="P2 NW east")
    rival = seat(dungeon=0, S="straight", SW="protected-angle", armies="P1 S east, P1 W north")
    state = play(table(mine, rival, last_turn=True), "P1 discard straight")
    assert forfort.outcome(state) == Outcome(
        winners=(1,),
        scores=(7, 9),
        points=(
            Points(fortifications=2, armies=1, dungeon=2, reserve=2),
            Points(fortifications=4, armies=2, dungeon=0, reserve=3),
        ),
        fort_completed=False,
    )


@rule("forfort.out-players")
def test_players_who_are_out_can_be_barred_unless_nobody_took_a_last_turn():
    ahead = {"N": "straight", "S": "straight"}
    seats = seat(dungeon=0, **ahead), seat(dungeon=1)
    state = table(*seats, turn=2, last_turn=True, out_players="cannot-win")
    assert forfort.outcome(play(state, "P2 discard straight")).winners == (1,)
    seats = seat("straight:siege/-", dungeon=1), seat(dungeon=1, **ahead)
    assert forfort.outcome(play(table(*seats, out_players="cannot-win"), SIEGE)).winners == (1,)


@rule("forfort.public", "forfort.open-discards", "forfort.secret-hands")
def test_a_view_is_the_public_facts_and_your_own_hand():
    mine = seat("angle:-/siege", arrows="NE S", E="straight:siege/-", armies="P2 N east")
    rival = seat("army", dungeon=4, arrows="W", S="straight helping-camp")
    state = table(mine, rival, seat(dungeon=0), hit="top-card")
    state = play(state, "P1 build angle:-/siege NE")
    first, second, third = state.players
    army = Army(1, Location.N, Heading.EAST)
    assert forfort.view(state, 1) == View(
        seat=1,
        options=forfort.Options(hit="top-card"),
        edition=state.edition,
        players=(
            PublicPlayer(2, 6, (Location.NE, Location.S), first.fort, first.discards, 3, (army,)),
            PublicPlayer(3, 4, (Location.W,), second.fort, second.discards, 2, ()),
            PublicPlayer(3, 0, (), third.fort, third.discards, 3, ()),
        ),
        phase=Phase.TURNS,
        turn=0,
        last_turn=False,
        waiting=(0, 1, 0, 0, 0),
        hand=tuple(map(forfort.read_card, ("straight", "straight", "army"))),
    )
