"""Armies in Forfort: invading, repelling and marching."""

import pytest

from rulespec import IllegalMove, forfort
from tests.games.forfort.table import armies, discarded, fort, mover, seat, table
from tests.games.playing import listed, play, refusals, words

rule = pytest.mark.rule

STEPS = {
    "NW east": "N", "N east": "NE", "NE west": "N", "N west": "NW",
    "NE south": "E", "E south": "SE", "SE north": "E", "E north": "NE",
    "SW east": "S", "S east": "SE", "SE west": "S", "S west": "SW",
    "NW south": "W", "W south": "SW", "SW north": "W", "W north": "NW",
}  # fmt: skip


def marched(mine, *others, **options):
    """The positions before and after P1's turn begins."""
    before = table(mine, *others, turn=len(others) + 1, **options)
    return before, play(before, f"P{len(others) + 1} discard straight")


@rule("forfort.invade", "forfort.army-waits-a-turn")
def test_an_army_enters_and_steps_only_on_its_owners_next_turn():
    state = play(table(seat("army"), seat(N="straight")), "P1 invade P2 NW east")
    assert (armies(state, 1), fort(state, 2), mover(state)) == (
        "P2 NW east",
        {"N": "straight"},
        "P2",
    )
    assert words(state.players[0].hand) == "straight straight straight"
    state = play(state, "P2 discard straight")
    assert (armies(state, 1), fort(state, 2)) == ("P2 N east", {})


@rule("forfort.army-enters-empty")
def test_an_army_enters_on_an_empty_location():
    enemy = seat(N="straight", E="builder-camp")
    state = table(seat("army", W="straight"), enemy, seat(armies="P2 S west, P1 SW east"))
    for entry in ("N east", "E south", "S east"):
        assert refusals(state, f"P1 invade P2 {entry}") == ["army-enters-empty"]
    assert refusals(state, "P1 invade P2 W south") == refusals(state, "P1 invade P2 SW east") == []


@rule("forfort.army-heading")
def test_a_heading_points_along_an_edge():
    state = table(seat("army"), seat())
    assert listed(state, "P1 invade P2") == set(STEPS)
    assert refusals(state, "P1 invade P2 N south") == ["army-heading"]
    assert refusals(state, "P1 invade P2 NE east") == ["army-heading"]


@rule("forfort.anyone-may-attack")
def test_anyone_but_yourself_can_be_invaded():
    state = table(seat(), seat("army"), seat(), seat(), turn=2)
    assert {move.split()[0] for move in listed(state, "P2 invade")} == {"P1", "P3", "P4"}
    for nobody in ("P2", "P5"):
        assert refusals(state, f"P2 invade {nobody} N east") == ["anyone-may-attack"]
    with pytest.raises(IllegalMove, match="anyone-may-attack"):
        forfort.apply(state, forfort.Invade(1, -1, forfort.Location.N, forfort.Heading.EAST))


@rule("forfort.out-fort-invaded")
def test_a_player_who_is_out_can_be_invaded():
    state = play(table(seat("army"), seat(), seat(dungeon=0)), "P1 invade P3 W north")
    assert armies(state, 1) == "P3 W north"


@rule("forfort.repel", "forfort.repel-is-an-action")
def test_repelling_trades_an_army_for_one_and_takes_the_turn():
    invader = seat(armies="P2 N east, P1 N east, P1 S west, P4 N east")
    before = table(seat("army"), seat(), invader, seat())
    after = play(before, "P1 repel N")
    assert (armies(after, 3), mover(after)) == ("P2 N east, P1 S west, P4 N east", "P2")
    assert [discarded(before, after, n) for n in (1, 2, 3)] == ["army", "", "army"]


@rule("forfort.repel-needs-invader", "forfort.card-from-hand")
def test_repelling_needs_an_invader_and_an_army_in_hand():
    invader = seat(armies="P1 N east")
    state = table(seat("army", armies="P2 S west"), invader)
    assert listed(state, "P1 repel") == {"N"}
    assert refusals(state, "P1 repel S") == ["repel-needs-invader"]
    assert refusals(table(seat(), invader), "P1 repel N") == ["card-from-hand"]
    assert refusals(table(seat(), invader), "P1 invade P2 N east") == ["card-from-hand"]


def test_every_step_along_every_edge():
    for start, end in STEPS.items():
        _, after = marched(seat(armies=f"P2 {start}"), seat())
        assert armies(after, 1) == f"P2 {end} {start.split()[1]}"


@rule("forfort.march", "forfort.discard-piles")
@pytest.mark.parametrize("hit", ["whole-stack", "top-card"])
def test_a_step_destroys_every_card_whatever_a_hit_does(hit):
    enemy = seat(E="straight protected-straight builder-camp", SE="angle")
    before, after = marched(seat(armies="P2 NE south", E="straight"), enemy, seat(), hit=hit)
    assert (fort(after, 1), fort(after, 2)) == ({"E": "straight"}, {"SE": "angle"})
    assert discarded(before, after, 2) == "builder-camp protected-straight straight"


@rule("forfort.army-leaves-at-end")
def test_an_army_at_the_end_of_its_edge_is_discarded():
    before, after = marched(seat(armies="P2 NE east"), seat(E="straight"))
    assert (armies(after, 1), discarded(before, after, 1)) == ("", "army")
    assert fort(after, 2) == {"E": "straight"}


@rule("forfort.watchtower-stops-army", "forfort.judged-at-the-step")
def test_a_watchtower_built_in_time_stops_an_army():
    before = table(seat("army"), seat("protected-straight"))
    after = play(before, "P1 invade P2 NW east", "P2 build protected-straight N")
    assert (armies(after, 1), discarded(before, after, 1)) == ("", "army")
    assert fort(after, 2) == {"N": "protected-straight"}


def test_a_watchtower_covered_in_time_stops_nothing():
    state = table(seat("army"), seat(N="protected-straight"))
    state = play(state, "P1 invade P2 NW east", "P2 build straight N")
    assert (armies(state, 1), fort(state, 2)) == ("P2 N east", {})


@rule("forfort.army-blocks-army")
def test_an_army_facing_another_is_discarded():
    _, after = marched(seat(armies="P2 NW east, P3 NW east"), seat(), seat(armies="P2 N west"))
    assert (armies(after, 1), armies(after, 3)) == ("P3 N east", "P2 N west")


@rule("forfort.march-order")
def test_armies_march_in_the_order_they_entered():
    _, leader_first = marched(seat(armies="P2 N east, P2 NW east"), seat())
    assert armies(leader_first, 1) == "P2 NE east, P2 N east"
    _, follower_first = marched(seat(armies="P2 NW east, P2 N east"), seat())
    assert armies(follower_first, 1) == "P2 NE east"


def test_a_new_army_is_the_last_to_march():
    state = play(table(seat("army", armies="P2 S east"), seat()), "P1 invade P2 N west")
    assert armies(state, 1) == "P2 S east, P2 N west"
