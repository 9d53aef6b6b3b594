"""Pictures are well-formed, say in words what they show, and keep secrets."""

import re
from importlib import import_module
from xml.etree import ElementTree

import pytest
from attrs import evolve

from rulespec import defifoo, forfort
from rulespec.book import svg
from rulespec.contract.play import varied_game
from rulespec.defifoo.book import picture as defifoo_picture
from rulespec.forfort.book import picture as forfort_picture
from rulespec.forfort.book import picture_symbols
from rulespec.forfort.cards import Symbol
from rulespec.games import all_games
from rulespec.rulebook.examples import all_examples, find_example, run_example
from rulespec.rulebook.sphinx.examples import captioned_pictures

games = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)


def pictures_of(game):
    return import_module(f"rulespec.{game.name}.book.picture")


def words(picture):
    return [each.text for each in ElementTree.fromstring(str(picture)).findall(".//{*}text")]


def played(game, state, *moves):
    for move in moves:
        state = game.apply(state, game.read_move(move))
    return state


@games
def test_every_position_draws_and_no_move_goes_unseen(game):
    draw = pictures_of(game)
    for seed in range(3):
        _, moves, states = varied_game(game, seed)
        for before, move, after in zip(states, moves, states[1:]):
            plain = draw.draw_state(before, move=move)
            marked = draw.draw_state(after, before=before)
            assert words(marked) != words(plain)
            assert marked.description != plain.description
            assert "changed" not in "".join(plain.shapes)
            assert 'class="changed"' in str(marked) or 'class="accent bold"' in str(marked)


@games
def test_a_view_is_drawn_the_same_whatever_the_secrets(game):
    draw = pictures_of(game)
    mine, other = (game.new_setup(2, seed=seed) for seed in (1, 2))
    state = game.start(mine)
    rival = game.start(other).players[1]
    swapped = evolve(state, players=(state.players[0], evolve(state.players[1], hand=rival.hand)))
    assert draw.draw_state(state) != draw.draw_state(swapped)
    assert draw.draw_view(game.view(state, 1)) != draw.draw_view(game.view(swapped, 1))
    assert draw.draw_view(game.view(state, 0)) == draw.draw_view(game.view(swapped, 0))


@pytest.mark.parametrize("move", ["P2 {} A1", "P2 forfeit {}"])
def test_a_face_down_card_shows_to_its_owner_alone(move):
    start = defifoo.new_game(players=2, seed=1)
    houses = sorted({str(card) for card in start.players[1].hand} - {"fire"})
    assert len(houses) > 1
    states = [played(defifoo, start, move.format(card)) for card in houses]

    def seen_by(seat):
        before = defifoo.view(start, seat)
        views = (defifoo.view(state, seat) for state in states)
        return {str(defifoo_picture.draw_view(view, before=before)) for view in views}

    assert len(seen_by(0)) == 1
    assert len(seen_by(1)) == len(houses)


def test_owner_and_kind_are_written_on_a_house():
    setup = defifoo.new_setup(2, seed=1)
    shuffles = tuple(tuple(sorted(shuffle)) for shuffle in setup.shuffles)
    start = defifoo.start(evolve(setup, shuffles=shuffles))
    picture = defifoo_picture.draw_state(played(defifoo, start, "P1 straw A2", "P2 straw A1"))
    shown = words(picture)
    assert shown[shown.index("A") :][:6] == ["A", "P2", "straw", "P1", "straw", "A3"]
    assert "Continent A: A1 P2 straw, A2 P1 straw." in picture.description


def test_the_aim_of_a_move_is_marked_in_the_right_fort():
    state = forfort.new_game(players=2, seed=1)

    def marked(move):
        shapes = forfort_picture.draw_state(state, move=forfort.read_move(move)).shapes
        return [index for index, shape in enumerate(shapes) if "aimed" in shape]

    assert len(marked("P1 camp N")) == 1
    assert marked("P1 invade P2 N east") == marked("P2 camp N") != marked("P1 camp N")
    assert marked("P1 power siege P2") == marked("P1 power trebuchet P2 dungeon") != []
    assert marked("P1 discard army") == marked("P1 power siege P4") == []


def test_the_stand_in_is_marked_and_an_editions_name_stays_text():
    state = forfort.new_game(players=2, seed=1)
    assert "Stand-in" in str(forfort_picture.draw_state(state))
    assert "Stand-in" in str(forfort_picture.draw_view(forfort.view(state, 1)))
    named = evolve(state, edition=evolve(state.edition, name='</text><script>&"\x00\ud800'))
    picture = forfort_picture.draw_state(named)
    assert 'Edition: </text><script>&"\ufffd\ufffd (keeps invented stand-in data)' in words(picture)
    assert "<script>" not in str(picture)
    assert "Stand-in" not in str(picture)


@pytest.mark.parametrize("text", ["W" * 200, "城" * 90, "ill " * 80, "angle:siege/ram, " * 9])
@pytest.mark.parametrize("style", ["soft", "bold"])
def test_a_long_note_is_whole_and_within_the_picture(text, style):
    sheet = svg.Sheet()
    sheet.note(text, style)
    lines = ElementTree.fromstring(str(sheet.picture("A note"))).findall(".//{*}text")
    assert "".join(each.text for each in lines).replace(" ", "") == text.replace(" ", "")
    assert max(float(each.get("x")) + float(each.get("textLength")) for each in lines) < svg.WIDTH


def told(id):
    shown = captioned_pictures(run_example(find_example(id)))
    return {caption: picture.description for caption, picture in shown}


@pytest.mark.parametrize(
    ("id", "scene"),
    [
        ("forfort-watchtower-in-the-way", "NW P1's Army heading east, N protected straight"),
        ("forfort-army-in-the-way", "NW P1's Army heading east, N P3's Army"),
        ("forfort-army-razes-a-stack", "NW P1's Army heading east, N straight (mason/blank)"),
        ("forfort-ram-power-lapses", "Powers waiting: ram"),
    ],
)
def test_a_scene_that_lasts_only_within_a_move_gets_a_picture(id, scene):
    assert [caption for caption, text in told(id).items() if scene in text] == [
        "The deciding moment"
    ]


def test_an_example_is_cropped_to_what_it_is_about():
    ram = told("forfort-attack-across-the-table")
    assert ram["Before"].count("Fort:") == ram["Before"].count("Hand:") == 1
    assert "Hand:" not in ram["After"]
    assert "P1 holds" not in told("defifoo-wood-covers-straw")["Before"]
    assert list(told("defifoo-stone-breaks-a-tie")) == ["At the end"]


@pytest.mark.slow
def test_cropping_leaves_out_nobody_whom_a_caption_names():
    for example in all_examples():
        if shown := " ".join(told(example.id).values()):
            seats = {f"P{n + 1}" for n in range(example.players)}
            named = seats.intersection(re.findall(r"P\d", example.caption))
            assert {seat for seat in named if seat not in shown} == set(), example.id


def test_each_symbol_has_its_own_drawing_and_a_name_but_no_word():
    drawn = {each: picture_symbols.symbol(each) for each in Symbol if each != Symbol.BLANK}
    assert len({re.sub("<title>.*</title>", "", each) for each in drawn.values()}) == len(drawn)
    tile = ElementTree.fromstring(drawn[Symbol.TREBUCHET2])
    assert [each.text for each in tile.iter() if each.text] == ["trebuchet 2", "2"]
