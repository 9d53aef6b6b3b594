"""The five effects of Forfort's symbols."""

import pytest

from tests.games.forfort.table import discarded, dungeons, fort, mover, seat, table
from tests.games.playing import listed, play, refusals

rule = pytest.mark.rule

FULL = {
    **dict.fromkeys(("NW", "NE", "SE", "SW"), "angle"),
    **dict.fromkeys(("N", "E", "S"), "straight"),
    "W": "builder-camp",
}
FIRST, SECOND, THIRD = {"NW", "N", "NE"}, {"W", "dungeon", "E"}, {"SW", "S", "SE"}


def card(symbol):
    return f"straight:{symbol}/-"


def use(symbol, aim=""):
    return f"P1 use {card(symbol)} {symbol} {aim}"


@rule("forfort.use", "forfort.symbol-on-card")
def test_a_wall_is_spent_for_either_of_its_symbols():
    before = table(seat("angle:siege/ram"), seat(N="straight"))
    assert listed(before, "P1 use") == {"angle:siege/ram siege P2", "angle:siege/ram ram P2 N"}
    assert refusals(before, "P1 use angle:siege/ram drawbridge N") == ["symbol-on-card"]
    after = play(before, "P1 use angle:siege/ram ram P2 N")
    assert (discarded(before, after, 1), dungeons(after)) == ("angle:siege/ram", [5, 6])
    assert mover(after) == "P2"


@rule("forfort.use-needs-target", "forfort.discard")
def test_with_no_target_a_card_can_only_be_discarded():
    before = table(seat(card("ram")), seat(S="straight"))
    assert listed(before, "P1 use") == set()
    assert refusals(before, use("ram", "P2 N")) == ["target"]
    after = play(before, "P1 discard straight:ram/-")
    assert (discarded(before, after, 1), fort(after, 2)) == ("straight:ram/-", {"S": "straight"})


@rule("forfort.trebuchet-range", "forfort.lines", "forfort.same-front-for-all")
def test_a_trebuchet_reaches_its_own_line_in_every_fort():
    symbols = ("trebuchet1", "trebuchet2", "trebuchet3")
    state = table(seat(" ".join(map(card, symbols))), seat(**FULL), seat(**FULL))
    for enemy in ("P2 ", "P3 "):
        assert [listed(state, use(each, enemy)) for each in symbols] == [FIRST, SECOND, THIRD]
    assert refusals(state, use("trebuchet3", "P2 dungeon")) == ["trebuchet-range"]
    assert refusals(state, use("trebuchet1", "P2 E")) == ["trebuchet-range"]
    assert refusals(state, "P1 use straight:trebuchet1/- trebuchet2 P2 E") == ["symbol-on-card"]


def test_a_trebuchet_can_reach_nearer_lines_too():
    symbols = ("trebuchet1", "trebuchet2", "trebuchet3")
    state = table(seat(" ".join(map(card, symbols))), seat(**FULL), trebuchet_range="up-to")
    reach = [listed(state, use(each, "P2")) for each in symbols]
    assert reach == [FIRST, FIRST | SECOND, FIRST | SECOND | THIRD]


@rule("forfort.trebuchet", "forfort.hit")
def test_a_hit_destroys_the_stack_or_its_top_card():
    seats = seat(card("trebuchet3")), seat(SW="angle protected-angle builder-camp", S="straight")
    for option, left, lost in (
        ("whole-stack", {}, "angle builder-camp protected-angle"),
        ("top-card", {"SW": "protected-angle builder-camp"}, "angle"),
    ):
        before = table(*seats, hit=option)
        after = play(before, use("trebuchet3", "P2 SW"))
        assert (fort(after, 2), discarded(before, after, 2)) == ({"S": "straight", **left}, lost)


@rule("forfort.trebuchet-dungeon")
def test_a_second_line_trebuchet_takes_one_dungeon_card_whatever_your_armies():
    before = table(seat(card("trebuchet2"), armies="P2 N east"), seat(dungeon="angle army army"))
    after = play(before, use("trebuchet2", "P2 dungeon"))
    assert (discarded(before, after, 2), dungeons(after)) == ("angle", [5, 2])


@rule("forfort.ram", "forfort.ram-range")
def test_a_ram_hits_the_first_line():
    state = table(seat(card("ram")), seat(**FULL))
    assert listed(state, use("ram", "P2")) == FIRST
    assert refusals(state, use("ram", "P2 E")) == ["ram-range"]
    assert refusals(state, use("ram", "P2 dungeon")) == ["ram-range", "target"]
    assert set(FULL) - set(fort(play(state, use("ram", "P2 NE")), 2)) == {"NE"}


@rule("forfort.target", "forfort.army-is-no-target", "forfort.watchtower")
@pytest.mark.parametrize("symbol", ["ram", "trebuchet1"])
def test_a_target_is_an_enemys_unprotected_wall_or_camp(symbol):
    state = table(
        seat(card(symbol), N="straight"),
        seat(NW="protected-angle", N="straight protected-straight", NE="helping-camp"),
        seat(N="protected-straight"),
        seat(armies="P3 NW east"),
    )
    assert listed(state, use(symbol)) == {"P2 N", "P2 NE"}
    assert refusals(state, use(symbol, "P2 NW")) == ["watchtower"]
    assert refusals(state, use(symbol, "P3 NW")) == ["target"]
    assert refusals(state, use(symbol, "P1 N")) == ["anyone-may-attack"]
    assert refusals(state, use(symbol, "P5 N")) == ["anyone-may-attack"]


@rule("forfort.out-fort-attacked", "forfort.dungeon-needs-cards")
def test_the_fort_of_a_player_who_is_out_is_a_target_but_their_dungeon_is_not():
    state = table(seat("angle:trebuchet2/siege"), seat(dungeon=1), seat(dungeon=0, W="straight"))
    spend = "P1 use angle:trebuchet2/siege"
    assert listed(state, spend) == {"siege P2", "trebuchet2 P2 dungeon", "trebuchet2 P3 W"}
    assert refusals(state, f"{spend} siege P3") == ["dungeon-needs-cards"]
    assert refusals(state, f"{spend} trebuchet2 P3 dungeon") == ["dungeon-needs-cards"]
    assert refusals(state, f"{spend} siege P1") == ["anyone-may-attack"]


@rule("forfort.siege")
def test_a_siege_tower_takes_one_card_and_one_for_each_of_your_armies_there():
    mine = seat(card("siege"), armies="P2 N east, P3 N east, P2 S east")
    state = table(mine, seat(), seat(), seat(armies="P2 W north"))
    after = [dungeons(play(state, use("siege", enemy))) for enemy in ("P2", "P3", "P4")]
    assert after == [[5, 3, 6, 6], [5, 6, 4, 6], [5, 6, 6, 5]]


@rule("forfort.siege-excess")
def test_a_dungeon_loses_only_what_it_has():
    before = table(seat(card("siege"), armies="P2 N east"), seat(dungeon="angle"), seat())
    after = play(before, use("siege", "P2"))
    assert (dungeons(after), discarded(before, after, 2)) == ([5, 0, 6], "angle")


@rule("forfort.mason", "forfort.mason-wall")
def test_a_masons_wall_obeys_the_rules_of_building():
    mine = seat(card("mason"), discards="angle", arrows="N NE SE", SW="builder-camp")
    before = table(mine, seat(armies="P1 SE north"))
    assert listed(before, use("mason", "angle")) == {"NE", "SW"}
    assert refusals(before, use("mason", "angle N")) == ["wall-shape"]
    assert refusals(before, use("mason", "angle SE")) == ["no-building-on-army"]
    assert refusals(before, use("mason", "angle NW")) == ["follow-the-arrows"]
    after = play(before, use("mason", "angle SW"))
    assert fort(after, 1) == {"SW": "angle builder-camp"}
    assert discarded(after, before, 1) == "angle"


@rule("forfort.mason-camp")
@pytest.mark.parametrize("camp", ["builder-camp", "helping-camp"])
def test_a_masons_camp_ignores_the_arrows_but_needs_an_empty_location(camp):
    mine = seat(card("mason"), discards=camp, arrows="N", N="straight", E="helping-camp")
    state = table(mine, seat(armies="P1 S east"), seat())
    assert listed(state, use("mason", camp)) == {"NE", "SE", "SW", "W", "NW"}
    assert refusals(state, use("mason", f"{camp} S")) == ["mason-camp"]
    assert fort(play(state, use("mason", f"{camp} W")), 1)["W"] == camp


@rule("forfort.mason-from-discards", "forfort.mason-never-army")
def test_a_mason_fetches_your_own_discards_but_no_army_and_not_itself():
    state = table(seat(f"{card('mason')} angle", discards="army"), seat(discards="angle"))
    assert refusals(state, use("mason", "army N")) == ["mason-never-army"]
    assert refusals(state, use("mason", "angle NE")) == ["mason-from-discards"]
    assert refusals(state, use("mason", f"{card('mason')} N")) == ["mason-from-discards"]


@rule("forfort.drawbridge", "forfort.drawbridge-location", "forfort.drawbridge-ignores-arrows")
def test_a_drawbridge_puts_a_helping_camp_on_any_empty_location():
    mine = seat(card("drawbridge"), arrows="N", N="straight", E="builder-camp")
    state = table(mine, seat(), seat(armies="P1 S east"))
    assert listed(state, use("drawbridge")) == {"NE", "SE", "SW", "W", "NW"}
    assert refusals(state, use("drawbridge", "E")) == ["drawbridge-location"]
    state = play(state, use("drawbridge", "SW"))
    assert (fort(state, 1)["SW"], state.players[0].reserve) == ("helping-camp", 2)


@rule("forfort.drawbridge-reserve")
def test_a_drawbridge_needs_a_camp_in_reserve():
    for spent, broken in ((2, []), (3, ["drawbridge-reserve"])):
        state = table(seat(card("drawbridge"), discards="helping-camp " * spent), seat())
        assert refusals(state, use("drawbridge", "N")) == broken
