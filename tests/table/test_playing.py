"""Playing a game at the table."""

from pathlib import Path
from random import Random

import pytest
from attrs import evolve

from rulespec import find_game
from rulespec.contract.play import varied_game
from rulespec.records import Record, read_record
from rulespec.rulebook.examples import find_example, run_example
from rulespec.rulebook.table.position import Table
from rulespec.rulebook.table.questions import composing, results
from rulespec.rulebook.table.saving import from_example, from_record, saved
from rulespec.rulebook.table.session import PLAY, write_link
from tests.forgetting import games_forgotten


def play_out(visitor, random):
    while visitor.game.to_move(visitor.table.now.state):
        seats = [action for action, _ in visitor.controls if action[0] == "seat"]
        if visitor.next or seats:
            visitor.do(*visitor.next or random.choice(seats))
        else:
            visitor.tap(random.choice(visitor.marked))
            assert "No." not in visitor.texts


@pytest.mark.slow
@pytest.mark.parametrize("game", ["defifoo", "forfort"])
def test_tapping_what_is_marked_plays_a_whole_legal_game(visit, game):
    visitor = visit(game, "play").do("players", "3").do("player", 1, "attack").do("deal", 1)
    play_out(visitor, Random(1))
    *_, end = read_record(saved(visitor.table)).states()
    assert end == visitor.table.now.state
    assert "How it is scored" in visitor.text


@pytest.mark.slow
@pytest.mark.parametrize(("name", "seed"), [("defifoo", 2), *(("forfort", n) for n in range(3))])
def test_every_legal_move_can_be_tapped(name, seed):
    game = find_game(name)
    setup, moves, states = varied_game(game, seed)
    session = from_record(Record(setup, moves))
    for at, state in enumerate(states):
        for seat in game.to_move(state):
            tapped = set(results(composing(Table(game, evolve(session, at=at)), seat), []))
            assert set(game.legal_moves(state, seat)) <= tapped


@pytest.mark.parametrize(
    ("name", "moves", "others"),
    [
        ("defifoo", "P2 straw A1", "P2 wood A1"),
        ("defifoo", "P2 forfeit straw", "P2 forfeit wood"),
        ("defifoo", "P2 straw A1; P1 straw A2", "P2 straw A1; P1 straw A2"),
        ("forfort", *["P1 camp N; P2 camp N; P1 discard army; P2 discard army"] * 2),
    ],
)
@pytest.mark.parametrize("bots", [("", ""), ("", "attack")])
def test_the_screen_is_the_same_whatever_is_hidden(visit, name, moves, others, bots):
    game = find_game(name)

    def screen(script, seed):
        played = [game.read_move(each) for each in script.split(";")]
        setup = game.new_setup(2, seed=seed)
        own = sorted(game.new_setup(2, seed=0).shuffles[0], key=lambda x: not needs(x, played, 0))
        theirs = sorted(setup.shuffles[1], key=lambda x: not needs(x, played, 1))
        if name == "forfort":  # The arrows are public, and the other two Armies are not needed.
            theirs = [evolve(x, arrows=own[0].arrows) for x in (theirs[0], *theirs[:0:-1])]
        else:
            theirs = [theirs[0], *Random(seed).sample(theirs[1:], len(theirs) - 1)]
        record = Record(evolve(setup, shuffles=(tuple(own), tuple(theirs))), played)
        visitor = visit(name, write_link(evolve(from_record(record), mode=PLAY, bots=bots)))
        assert visitor.table.at == len(played)
        assert not visitor.table.now.is_refused
        return visitor.html, visitor.table.now.state.players[1].hand

    def needs(dealt, played, seat):
        cards = [getattr(move, "card", None) for move in played if move.seat == seat]
        return getattr(dealt, "card", dealt) in cards

    (one, hand), (other, other_hand) = screen(moves, 1), screen(others, 4)
    assert hand != other_hand
    assert one == other


def test_a_hand_is_covered_between_two_people(visit):
    visitor = visit("forfort", "play").do("deal", 1)
    assert visitor.html.count('aria-label="a hidden card"') == 6
    assert visitor.do("seat", 0).html.count('aria-label="a hidden card"') == 3
    assert "only move for the player" in visitor.do("type", "P2 camp N").text
    assert visitor.tap("p1-n").html.count('aria-label="a hidden card"') == 6


def test_a_refused_move_is_explained_and_not_played(visit):
    visitor = visit("defifoo", "play").do("player", 1, "fill").do("deal", 1)
    link = visitor.link
    assert "No." in visitor.do("type", "P1 fire A1").text
    assert visitor.link == link


@pytest.mark.slow
def test_undo_takes_back_the_computers_reply_too(visit):
    visitor = visit("forfort", "play").do("player", 1, "build").do("deal", 1).tap("p1-n").do("bot")
    assert (visitor.table.at, visitor.next) == (2, None)
    assert (visitor.do("go", 0).table.at, visitor.next) == (0, None)
    assert visitor.do("go", 2).table.at == 2


@pytest.mark.slow
@games_forgotten()
def test_an_authors_game_is_played_from_its_legal_moves(visit):
    game = find_game(Path(__file__).parents[2] / "docs/examples/tictactoe/tictactoe.py")
    visitor = visit(game.name).do("player", 1, "random").do("deal", 1)
    play_out(visitor, Random(1))
    assert game.outcome(list(read_record(saved(visitor.table)).states())[-1])


def test_the_panel_tells_all_that_followed_the_last_move(visit):
    session = from_example(run_example(find_example("forfort-watchtower-in-the-way")))
    page = visit("forfort", write_link(evolve(session, mode="play", stage="moving")))
    panel = page.html.partition("rt-board")[0]
    assert "is discarded, because N has a watchtower" in panel


def test_a_finished_game_offers_a_new_one(visit):
    session = from_example(run_example(find_example("forfort-eighth-wall")))
    page = visit("forfort", write_link(evolve(session, mode="play", stage="moving")))
    assert "New game" in page.text
    assert "l'ordinateur (au hasard)" in visit("forfort", "play", "fr").text
