"""What may go where in Défifoo Orange, and what it does there."""

import pytest

from tests.games.defifoo.table import aside, stack, table
from tests.games.playing import play, refusals

rule = pytest.mark.rule

# A1 is free, A2 straw, A3 wood, A4 stone and A5 burnt. All of it is P2's.
BUILT = ("P2 straw A2", "P2 wood A3", "P2 stone A4", "P2 straw A5", "P2 fire A5")
SPACES = ("A1", "A2", "A3", "A4", "A5")
ONE_OF_EACH = "P1 straw, P1 wood, P1 stone, P1 fire, P1 lightning"


def row(card):
    state = table(*BUILT, holding=ONE_OF_EACH, continents=1)
    return [" ".join(refusals(state, f"P1 {card} {space}")) or "yes" for space in SPACES]


@rule("defifoo.straw-placement", "defifoo.burnt-space")
def test_straw_needs_a_free_space():
    no = "straw-placement"
    assert row("straw") == ["yes", no, no, no, "burnt-space"]


@rule("defifoo.wood-placement")
def test_wood_covers_straw():
    assert row("wood") == ["yes", "yes", "wood-placement", "wood-placement", "burnt-space"]


@rule("defifoo.stone-placement")
def test_stone_covers_straw_and_wood():
    assert row("stone") == ["yes", "yes", "yes", "stone-placement", "burnt-space"]


@rule("defifoo.fire-needs-a-house", "defifoo.stone-does-not-burn")
def test_fire_burns_straw_and_wood():
    assert row("fire") == ["fire-needs-a-house", "yes", "yes", "stone-does-not-burn", "burnt-space"]


def test_lightning_goes_anywhere():
    assert row("lightning") == ["yes"] * 5


@rule("defifoo.straw", "defifoo.wood", "defifoo.stone")
def test_a_house_covers_what_is_below():
    state = table("P1 straw C4", "P2 wood C4", "P1 stone C4")
    assert stack(state, "C4") == ["P1 stone", "P2 wood", "P1 straw"]
    assert sum(map(len, state.board)) == 3


@rule("defifoo.fire", "defifoo.cards-stay-under-fire")
def test_burnt_cards_stay_under_the_fire():
    state = table("P1 straw B2", "P1 wood B2", "P2 fire B2")
    assert stack(state, "B2") == ["P2 fire", "P1 wood", "P1 straw"]


@rule("defifoo.colour-never-matters")
def test_you_may_cover_burn_and_strike_your_own_house():
    own = ("P1 straw A1", "P1 wood A1", "P1 fire A1")
    assert stack(table(*own), "A1") == ["P1 fire", "P1 wood", "P1 straw"]
    assert stack(table(*own, "P1 lightning A1"), "A1") == []


@rule("defifoo.lightning")
def test_lightning_sets_every_card_aside_and_frees_the_space():
    rounds = ("P1 straw A1, P2 straw B1", "P1 straw B2, P2 stone A1")
    state = table(*rounds, "P1 lightning A1, P2 straw B3", holding="P2 straw")
    assert (stack(state, "A1"), stack(state, "B1")) == ([], ["P2 straw"])
    assert aside(state.players[0]) == {"straw": 1, "lightning": 1}
    assert aside(state.players[1]) == {"stone": 1}
    assert refusals(state, "P2 straw A1") == []


def test_lightning_on_a_free_space_is_only_set_aside():
    state = table("P1 straw A2, P2 lightning A1")
    assert (stack(state, "A1"), aside(state.players[1])) == ([], {"lightning": 1})


def test_a_space_is_judged_as_it_stood_when_the_round_began():
    state = play(table(holding="P1 straw, P2 fire"), "P1 straw A1")
    assert refusals(state, "P2 fire A1") == ["first-come", "fire-needs-a-house"]


@rule("defifoo.misplaced-card", "defifoo.wasted-card")
@pytest.mark.parametrize(
    "move", ["straw A2", "wood A3", "stone A4", "fire A1", "fire A4", "wood A5"]
)
def test_a_misplaced_card_can_be_wasted_instead_of_refused(move):
    card, space = move.split()
    before = table(*BUILT, holding=f"P1 {card}, P2 straw", continents=1, misplaced_card="wasted")
    after = play(before, f"P1 {move}", "P2 forfeit straw")
    assert stack(after, space) == stack(before, space)
    assert aside(after.players[0])[card] == aside(before.players[0]).get(card, 0) + 1


def test_a_wasted_card_still_needs_an_unclaimed_space_on_the_table():
    state = play(table(continents=1, misplaced_card="wasted"), "P1 straw A1")
    assert refusals(state, "P2 straw A1") == ["first-come"]
    assert refusals(state, "P2 straw B1") == ["continent-on-table"]
