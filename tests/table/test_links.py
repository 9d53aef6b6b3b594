"""Links, records, edition files, and the examples that open on the table."""

import json
import zlib
from base64 import b64encode, urlsafe_b64encode

import pytest

from rulespec import find_game
from rulespec.rulebook.examples import all_examples, find_example, run_example
from rulespec.rulebook.table.saving import from_example, saved
from rulespec.rulebook.table.session import write_link

MARKUP = "<img src=x onerror=alert(1)>"


def packed(stated):
    return "t1=" + urlsafe_b64encode(zlib.compress(json.dumps(stated).encode())).decode()


def encoded(text, encoding="utf-8"):
    return b64encode(text.encode(encoding)).decode()


def opened(visit, example):
    return visit(example.game, write_link(from_example(run_example(example))))


@pytest.mark.slow
def test_every_example_opens_as_the_rulebook_shows_it(visit):
    for example in all_examples("defifoo") + all_examples("forfort"):
        worked, visitor = run_example(example), opened(visit, example)
        if worked.kind in ("refused", "setup-refused"):
            assert worked.refused_by.title in visitor.text, example.id
            assert {"No.", "That cannot be opened."} & {*visitor.texts}, example.id
        else:
            assert visitor.table.now.state == worked.after, example.id
            assert ("Yes." in visitor.text) == (worked.move is not None), example.id


def test_a_link_that_is_cut_or_changed_gets_a_message(visit):
    link = opened(visit, find_example("defifoo-fire-on-stone")).link
    for damaged in (link[:-1], link[:-4], link[:40], link[:30] + link[31:], "t1=", "é", MARKUP):
        visitor = visit("defifoo", damaged)
        assert "This link is damaged" in visitor.text
        assert visitor.tap("a1").table.session.facts == ("a1: P1 straw",)
    assert "not for Forfort" in visit("forfort", link).text


@pytest.mark.parametrize(
    "stated",
    [
        {"mode": MARKUP},
        {"at": 1},
        {"players": 10**9},
        {"players": "2"},
        {"moves": [1]},
        {"moves": [MARKUP]},
        {"moves": ["P1 camp N"] * 2001},
        {"facts": [MARKUP]},
        {"facts": [f"turn: {MARKUP}"]},
        {"facts": [f"p1-armies: {MARKUP}"]},
        {"facts": ["p1-armies: P1 N east"]},
        {"options": [MARKUP]},
        {"edition": MARKUP},
        {"deal": MARKUP},
        {"deal": "#" * 200_000},
        {"mode": "play", "bots": [MARKUP]},
        {MARKUP: 1},
    ],
)
def test_nonsense_in_a_link_is_refused_as_text(visit, stated):
    visitor = visit("forfort", packed({"game": "forfort", **stated}))
    assert "That cannot be opened." in visitor.text
    assert "img" not in visitor.tags


@pytest.mark.parametrize(
    ("game", "taps", "move"),
    [("defifoo", "wood a1", "P2 fire A1"), ("forfort", "p1-n army p1-e south", "P1 repel E")],
)
def test_a_position_is_saved_and_pasted(visit, game, taps, move):
    visitor = visit(game).do("players", "3" if game == "defifoo" else "2").tap(*taps.split())
    visitor.do("go", 0).do("type", move)
    pasted = visit(game).do("paste", saved(visitor.table))
    assert pasted.html == visitor.html
    assert "no place for 'z9'" in visit(game).do("paste", saved(visitor.table) + "z9: 1").text


@pytest.mark.slow
def test_a_saved_game_is_played_on_with_hands_hidden(visit):
    visitor = visit("forfort", "play").do("deal", 1).do("seat", 0).tap("p1-n")
    text = saved(visitor.table)
    assert "P1 camp N" in visitor.do("record").text
    again = visit("forfort", "play").do("file", "game.txt", encoded(text, "utf-16"))
    assert again.table.now.state == visitor.table.now.state
    assert "I am P2" in again.text
    assert "belongs to Forfort" in visit("defifoo").do("paste", text).text


def test_an_owners_edition_is_played_and_travels_in_the_link(visit):
    name, editions = f"boîte {MARKUP}", find_game("forfort").editions
    text = editions.write(None).replace("my box", name).replace('"army" = 3', '"army" = 4')
    visitor = visit("forfort", "play").do("edition", "box.toml", encoded(text, "cp1252"))
    again = visit("forfort", visitor.do("deal", 1).link)
    assert again.table.now.state.edition == editions.read(text)
    assert name in again.text
    assert "img" not in again.tags


def test_a_bad_file_is_named_as_text(visit):
    visitor = visit("forfort").do("edition", MARKUP, encoded("name = 1 2"))
    assert f"That cannot be read. {MARKUP}: the key" in visitor.text
    assert "img" not in visitor.tags


def test_a_record_with_no_shuffles_opens_and_says_so(visit):
    visitor = visit("defifoo").do("paste", "game: defifoo\nP1 foudre A1\nP2 pierre A2\n")
    assert (visitor.table.at, visitor.table.now.is_refused) == (2, False)
    assert "The deal was inferred" in visitor.text
    assert "In the inferred deal: P1 draws" in visitor.text
    assert "P1: ?" in saved(visitor.table)
    assert "No deal allows" in visitor.do("type", "P1 lightning A3").text


def test_a_record_with_no_shuffles_shows_no_guess_as_known(visit):
    text = f"Sunday {MARKUP}\ngame: defifoo\nP1 stone A1\nP2 straw A2"
    visitor = visit("defifoo", "play").do("paste", text)
    assert "is passed over as a title" in visitor.text
    assert "img" not in visitor.tags
    assert "The deal was inferred" in visitor.text
    assert visitor.html.count('aria-label="a hidden card') == 10
    assert [action for action, _ in visitor.controls if action[0] == "pick"] == []
    assert "Yes." in visitor.do("type", "P2 fire A2").text
    assert "No deal allows this move." in visitor.do("type", "P1 fire A1").text
    assert "straw straw" not in saved(visitor.table)


def test_the_table_speaks_the_pages_language(visit):
    english = visit("defifoo").tap("stone", "a1").do("go", 0).do("type", "P2 fire A1")
    french = visit("defifoo", english.link, "fr")
    assert "Non. Le feu" in french.text
    assert {text for text in {*french.texts} & {*english.texts} if " the " in text.lower()} == set()
    assert "Le feu" in visit("defifoo", "", "fr").tap("fire", "a1").text


def test_a_link_may_add_the_move_to_open_at(visit):
    link = write_link(from_example(run_example(find_example("forfort-eighth-wall"))))
    assert visit("forfort", f"{link}&at=3").table.at == 3
    for wrong in ("", "-1", "999", "x"):
        assert "This link is damaged" in visit("forfort", f"{link}&at={wrong}").text
