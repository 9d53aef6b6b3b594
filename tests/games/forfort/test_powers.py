"""Combinations and powers in Forfort."""

import pytest

from tests.games.forfort.table import discarded, dungeons, fort, mover, seat, table, waiting
from tests.games.playing import listed, play, refusals

rule = pytest.mark.rule

WALLED = {"NW": "protected-angle", "N": "straight", "E": "straight", "SW": "angle builder-camp"}


def triggered(symbol, *others, mine=(), **setup):
    """P1 has just built at NE, combining this symbol with the same one at N."""
    wall = f"angle:{symbol}/-"
    builder = seat(wall, N=f"straight:-/{symbol}", **dict(mine))
    return play(table(builder, *(others or [seat(**WALLED)]), **setup), f"P1 build {wall} NE")


@rule("forfort.combination", "forfort.power-is-compulsory")
def test_a_combination_triggers_a_power_that_must_be_played_before_the_draw():
    state = triggered("siege")
    assert (waiting(state), mover(state), dungeons(state)) == ({"siege": 1}, "P1", [6, 6])
    assert listed(state) == {"P1 power siege P2"}
    assert refusals(state, "P1 discard straight") == ["power-is-compulsory"]


@rule("forfort.power-must-wait")
def test_only_a_waiting_power_is_played():
    assert refusals(table(seat(), seat()), "P1 power siege P2") == ["power-must-wait"]
    assert refusals(triggered("siege"), "P1 power ram P2 N") == ["power-must-wait"]


@rule("forfort.wall-ends")
@pytest.mark.parametrize(
    ("built", "neighbour", "powers"),
    [
        ("angle:siege/- NE", {"N": "straight:-/siege"}, 1),
        ("angle:-/siege NE", {"E": "straight:siege/-"}, 1),
        ("angle:-/siege NW", {"N": "straight:siege/-"}, 1),
        ("straight:siege/- N", {"NW": "angle:-/siege"}, 1),
        ("angle:siege/- NE", {"N": "straight:siege/-"}, 0),
        ("angle:siege/- NE", {"E": "straight:-/siege"}, 0),
        ("angle:siege/- NE", {"NW": "angle:-/siege"}, 0),
        ("angle:siege/- NE", {"N": "straight straight:-/siege"}, 0),
    ],
)
def test_a_left_end_touches_the_right_end_of_the_anticlockwise_top_card(built, neighbour, powers):
    state = play(table(seat(built.split()[0], **neighbour), seat()), f"P1 build {built}")
    assert sum(waiting(state).values()) == powers


@rule("forfort.matching-ends")
def test_the_effects_must_match_but_not_the_trebuchets_numbers():
    def powers(mine, touching):
        state = table(seat(f"angle:{mine}/-", N=f"straight:-/{touching}"), seat(**WALLED))
        return waiting(play(state, f"P1 build angle:{mine}/- NE"))

    assert powers("trebuchet2", "trebuchet3") == {"trebuchet": 1}
    assert powers("trebuchet1", "trebuchet1") == {"trebuchet": 1}
    assert powers("siege", "ram") == powers("siege", "-") == powers("-", "-") == {}


@rule("forfort.double-power")
def test_a_double_power_is_played_in_either_order():
    mine = seat("angle:siege/ram", N="straight:-/siege", E="straight:ram/-")
    state = play(table(mine, seat(N="straight")), "P1 build angle:siege/ram NE")
    assert listed(state) == {"P1 power siege P2", "P1 power ram P2 N"}
    end = play(state, "P1 power siege P2", "P1 power ram P2 N")
    assert end == play(state, "P1 power ram P2 N", "P1 power siege P2")
    assert (fort(end, 2), dungeons(end), mover(end)) == ({}, [5, 5], "P2")


@rule("forfort.trebuchet-power", "forfort.trebuchet-power-beats-watchtower")
def test_the_trebuchets_power_hits_any_line_and_any_watchtower_but_no_dungeon():
    state = triggered("trebuchet1")
    assert listed(state, "P1 power trebuchet") == {"P2 NW", "P2 N", "P2 E", "P2 SW"}
    assert refusals(state, "P1 power trebuchet P2 S") == ["target"]
    assert refusals(state, "P1 power trebuchet P2 dungeon") == ["power-range", "target"]
    assert refusals(state, "P1 power trebuchet P1 N") == ["anyone-may-attack"]
    assert set(fort(play(state, "P1 power trebuchet P2 NW"), 2)) == {"N", "E", "SW"}


def test_a_power_hits_as_an_effect_does():
    state = play(triggered("trebuchet1", hit="top-card"), "P1 power trebuchet P2 SW")
    assert fort(state, 2)["SW"] == "builder-camp"


@rule("forfort.other-powers")
def test_the_other_powers_are_their_effects_with_no_card_spent():
    ram = triggered("ram")
    assert listed(ram, "P1 power") == {"ram P2 N"}
    assert refusals(ram, "P1 power ram P2 NW") == ["watchtower"]
    assert refusals(ram, "P1 power ram P1 N") == ["anyone-may-attack"]
    after = play(ram, "P1 power ram P2 N")
    assert (set(fort(after, 2)), discarded(ram, after, 1)) == ({"NW", "E", "SW"}, "")
    siege = triggered("siege", mine={"armies": "P2 S east"})
    assert dungeons(play(siege, "P1 power siege P2")) == [5, 4]
    assert fort(play(triggered("drawbridge"), "P1 power drawbridge S"), 1)["S"] == "helping-camp"
    assert fort(play(triggered("mason"), "P1 power mason builder-camp S"), 1)["S"] == "builder-camp"


@rule("forfort.power-range")
def test_the_board_says_which_lines_a_power_reaches():
    trebuchet, ram = triggered("trebuchet1", trebuchet=(2,)), triggered("ram", ram=(2, 3))
    assert listed(trebuchet, "P1 power trebuchet P2") == {"E"}
    assert refusals(trebuchet, "P1 power trebuchet P2 N") == ["power-range"]
    assert listed(ram, "P1 power ram P2") == {"E", "SW"}
    assert refusals(ram, "P1 power ram P2 N") == ["power-range"]


@rule("forfort.power-times")
def test_a_power_that_acts_three_times_is_aimed_three_times():
    state = triggered("siege", seat(), seat(), times={"siege": 3, "ram": 2})
    state = play(state, "P1 power siege P2", "P1 power siege P3")
    assert waiting(state) == {"siege": 1}
    assert dungeons(play(state, "P1 power siege P2")) == [5, 4, 5]


@rule("forfort.powers-lapse")
def test_a_power_with_no_use_lapses():
    no_reserve = {"discards": "helping-camp " * 3}
    nothing_to_fetch = {"S": "builder-camp", "W": "straight", "arrows": "NE", "discards": "army"}
    for state in (
        triggered("trebuchet1", seat()),
        triggered("ram", seat(NW="protected-angle", E="straight")),
        triggered("drawbridge", mine=no_reserve),
        triggered("mason", seat(), mine=nothing_to_fetch),
    ):
        assert (waiting(state), mover(state), dungeons(state)) == ({}, "P2", [5, 6])


def test_the_times_left_over_lapse_when_the_targets_run_out():
    state = play(triggered("siege", seat(dungeon=1), times={"siege": 3}), "P1 power siege P2")
    assert (waiting(state), dungeons(state), state.last_turn) == ({}, [5, 0], True)


@rule("forfort.chained-powers", "forfort.power-keeps-waiting")
def test_a_masons_wall_chains_and_a_covered_walls_power_keeps_waiting():
    mine = seat(
        "angle:mason/siege", N="straight:-/mason", E="straight:siege/-", discards="angle:-/siege"
    )
    state = play(table(mine, seat()), "P1 build angle:mason/siege NE")
    assert waiting(state) == {"siege": 1, "mason": 1}
    state = play(state, "P1 power mason angle:-/siege NE")
    assert waiting(state) == {"siege": 2}
    assert dungeons(play(state, "P1 power siege P2", "P1 power siege P2")) == [5, 4]


def test_a_useless_power_waits_beside_a_usable_one_and_may_come_to_life():
    mine = seat("angle:ram/trebuchet1", N="straight:-/ram", E="straight:trebuchet1/-")
    state = table(mine, seat(N="protected-straight straight"), hit="top-card")
    state = play(state, "P1 build angle:ram/trebuchet1 NE")
    assert listed(state) == {"P1 power trebuchet P2 N"}
    assert listed(play(state, "P1 power trebuchet P2 N")) == {"P1 power ram P2 N"}


def test_uncovering_a_wall_triggers_nothing():
    enemy = seat(N="straight:-/siege", NE="angle angle:siege/-")
    state = table(seat("straight:ram/-"), enemy, hit="top-card")
    state = play(state, "P1 use straight:ram/- ram P2 NE")
    assert (fort(state, 2)["NE"], waiting(state), mover(state)) == ("angle:siege/-", {}, "P2")


@rule("forfort.spent-card-timing")
def test_a_power_can_fetch_the_mason_that_set_it_off():
    mine = seat("straight:mason/-", N="straight:-/mason", discards="angle:mason/-")
    state = play(table(mine, seat()), "P1 use straight:mason/- mason angle:mason/- NE")
    assert fort(play(state, "P1 power mason straight:mason/- S"), 1)["S"] == "straight:mason/-"
