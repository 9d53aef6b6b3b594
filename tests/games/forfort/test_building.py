"""Building walls in Forfort."""

import pytest

from tests.games.forfort.table import fort, mover, seat, table
from tests.games.playing import listed, play, refusals, words

rule = pytest.mark.rule


@rule("forfort.build", "forfort.fort")
def test_a_wall_covers_whatever_is_there():
    state = table(seat("angle", NE="protected-angle builder-camp"), seat())
    state = play(state, "P1 build angle NE")
    assert (fort(state, 1), fort(state, 2)) == ({"NE": "angle protected-angle builder-camp"}, {})
    assert (words(state.players[0].hand), mover(state)) == ("straight straight straight", "P2")


@rule("forfort.wall-shape")
def test_angles_go_in_corners_and_straights_between():
    for kind in ("", "protected-"):
        state = table(seat(f"{kind}angle {kind}straight"), seat())
        assert listed(state, f"P1 build {kind}angle") == {"NW", "NE", "SE", "SW"}
        assert listed(state, f"P1 build {kind}straight") == {"N", "E", "S", "W"}
        assert refusals(state, f"P1 build {kind}angle N") == ["wall-shape"]


@rule("forfort.only-walls-are-built")
def test_only_walls_are_built():
    state = table(seat("army"), seat())
    assert refusals(state, "P1 build army N") == ["only-walls-are-built"]
    assert refusals(state, "P1 build helping-camp N") == ["card-from-hand", "only-walls-are-built"]


@rule("forfort.follow-the-arrows")
def test_a_wall_follows_your_own_arrows():
    state = table(seat("angle", arrows="E SE S"), seat(arrows="N NE"))
    assert listed(state, "P1 build") == {"straight E", "straight S", "angle SE"}
    assert refusals(state, "P1 build straight N") == ["follow-the-arrows"]


@rule("forfort.arrows-on-dungeon")
def test_the_arrows_change_when_the_top_card_is_drawn_or_destroyed():
    state = table(seat("straight:siege/-", arrows="N"), seat(arrows="N"))
    assert listed(play(state, "P1 discard straight"), "P2 build straight") == {"N"}
    drawn = play(state, "P1 discard straight:siege/-", "P2 discard straight")
    assert listed(drawn, "P1 build straight") == {"N", "E", "S", "W"}
    destroyed = play(state, "P1 use straight:siege/- siege P2")
    assert listed(destroyed, "P2 build straight") == {"N", "E", "S", "W"}


@rule("forfort.camp-waives-arrows", "forfort.camp-waiver-reach")
def test_a_visible_camp_waives_the_arrows_for_its_own_location():
    mine = seat(arrows="NE", N="builder-camp", E="helping-camp", S="straight helping-camp")
    assert listed(table(mine, seat(W="builder-camp")), "P1 build straight") == {"N", "E"}


def test_a_visible_camp_can_waive_them_for_the_whole_fort():
    for stack, reach in {"builder-camp": {"N", "E", "S", "W"}, "angle builder-camp": {"N"}}.items():
        state = table(seat(arrows="N", SW=stack), seat(W="builder-camp"), camp_waiver="whole-fort")
        assert listed(state, "P1 build straight") == reach


@rule("forfort.no-building-on-army")
def test_no_wall_goes_on_an_army():
    state = table(seat(armies="P2 S west"), seat(armies="P1 N east"))
    assert refusals(state, "P1 build straight N") == ["no-building-on-army"]
    assert listed(state, "P1 build straight") == {"E", "S", "W"}


def test_every_broken_rule_is_named_in_a_fixed_order():
    state = table(seat(arrows="S"), seat(armies="P1 N east"))
    assert refusals(state, "P1 build angle N") == [
        "card-from-hand",
        "wall-shape",
        "no-building-on-army",
        "follow-the-arrows",
    ]
