"""Laying out a position by tapping, trying a move in it, and scoring a finished table."""

import pytest


def test_fire_on_stone_is_answered_no_with_the_rule(visit):
    visitor = visit("defifoo").tap("P2", "stone", "a1").do("go", 0).tap("p1-hand-3")
    assert visitor.marked == ["forfeit"]
    visitor.tap("a1")
    assert "No. Fire cannot go on stone. P1 fire A1 Stone does not burn" in visitor.text
    assert visit("defifoo", visitor.link).html == visitor.html


def test_a_yes_tells_what_the_card_will_do_when_it_is_turned_up(visit):
    visitor = visit("defifoo").tap("P2", "straw", "a1", "wood", "a1").do("go", 0)
    assert visitor.tap("p1-hand-3").marked == ["forfeit", "a1"]
    assert "Yes. Fire may go on wood" in visitor.tap("a1").text
    assert "P1's fire burns P2's wood on A1" in visitor.text


def test_an_option_answers_the_same_move_again(visit):
    visitor = visit("defifoo").tap("stone", "a1").do("go", 0).do("type", "P2 fire A1")
    assert "No." in visitor.text
    visitor.do("option", "misplaced-card", "wasted")
    assert "Yes." in visitor.text
    assert "P2's fire on A1 is wasted" in visitor.text


@pytest.mark.parametrize(
    ("game", "taps", "reason"),
    [
        ("defifoo", "stone a1 wood a1", "Wood cannot go on wood or stone"),
        ("defifoo", "fire a1", "Fire cannot go on a free space"),
        ("defifoo", "lightning a1", "Lightning never stays"),
        ("defifoo", "stone a1 a2 a3 a4", "P1 has no more of that card: a deck holds 3"),
        ("forfort", "angle p1-n", "Angle walls go in corners"),
        ("forfort", "p1-n builder-camp p1-n", "Only a wall can lie on another card"),
        ("forfort", "builder-camp p1-n p1-e", "P1 does not have that many of this card"),
        ("forfort", "p1-n army p1-n east", "An Army shares its location with no card"),
        ("forfort", "army p1-n north", "An Army's heading must point at a neighbouring"),
        ("forfort", "p1-n p1-ne p1-e p1-se p1-s p1-sw p1-w p1-nw", "A complete fort ends the game"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(visit, game, taps, reason):
    *possible, last = taps.split()
    visitor = visit(game).tap(*possible)
    facts = visitor.table.session.facts
    assert f"That cannot be. {reason}" in visitor.tap(last).text
    assert visitor.table.session.facts == facts


def test_a_card_is_taken_off_the_top(visit):
    visitor = visit("defifoo").tap("a1", "P2", "wood", "a1", "remove", "a1")
    assert visitor.table.session.facts == ("a1: P1 straw",)
    visitor = visit("forfort").tap("army", "p1-n", "east", "remove", "p1-n")
    assert visitor.table.session.facts == ()


def test_fewer_players_keep_the_cards_that_still_fit(visit):
    visitor = visit("defifoo").do("players", "3").tap("a1", "P3", "a2").do("players", "2")
    assert visitor.table.session.facts == ("a1: P1 straw",)
    assert "has been taken off" in visitor.text


@pytest.mark.slow
def test_a_watchtower_stops_a_ram_and_an_army(visit):
    visitor = visit("forfort").tap("protected-straight", "p2-n", "straight:ram/-", "p1-hand-0")
    visitor.do("go", 0).tap("p1-hand-0", "ram")
    assert visitor.marked == []
    assert "No." in visitor.tap("p2-n").text
    assert "watchtower" in visitor.text
    visitor.do("lay-out").tap("army", "p2-nw", "east").do("setting", "turn", "P2")
    visitor.do("go", 0).tap("p2-hand-0", "discard")
    assert "is discarded, because N has a watchtower" in visitor.text


def test_the_arrows_decide_where_a_wall_is_marked(visit):
    visitor = visit("forfort").do("setting", "p1-arrows", "S SW W NW").tap("builder-camp", "p1-ne")
    visitor.tap("angle", "p1-hand-0").do("go", 0).tap("p1-hand-1", "build")
    assert sorted(visitor.marked) == ["p1-ne", "p1-nw", "p1-sw"]


def test_a_score_shows_each_tie_break(visit):
    visitor = visit("defifoo", "score").do("setting", "continents", "4")
    visitor.tap("a1", "a2", "b1", "c1", "P2", "a3", "c2", "stone", "b2")
    visitor.do("setting", "age-0", "P2")
    for words in (
        "A goes to P1 with 2",
        "B goes to P2 on stone",
        "C goes to P2 on age",
        "P2 wins.",
    ):
        assert words in visitor.text
    assert "D goes to nobody" in visitor.text


@pytest.mark.slow
def test_forfort_is_scored_on_points_or_by_a_complete_fort(visit):
    visitor = visit("forfort", "score").tap("p1-n", "p1-ne", "army", "p1-s")
    visitor.do("setting", "p2-dungeon", "1").do("setting", "p1-reserve", "2")
    assert visitor.game.outcome(visitor.table.now.state).scores == (6, 6)
    assert "P1 and P2 share the win." in visitor.text
    assert "P2 wins." in visitor.do("option", "out-players", "cannot-win").text
    assert "That cannot be." in visitor.do("setting", "p1-dungeon", "1").text
    visitor.tap("remove", "p1-s", "wall", "p1-e", "p1-se", "p1-s", "p1-sw", "p1-w", "p1-nw")
    assert "P1 wins." in visitor.text
    assert "All eight locations have a wall on top" in visitor.text


def test_the_chosen_card_is_named_in_words(visit):
    page = visit("forfort").tap("angle:siege/ram")
    assert "An angle wall (siege tower/ram) · Tap where it lies." in page.text
