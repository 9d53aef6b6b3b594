import re
from pathlib import Path

import pytest
from attrs import evolve

from rulespec import InvalidInput, forfort, read_record
from rulespec.forfort import ARMY, STAND_IN_EDITION, Location
from rulespec.forfort.editions.reading import read_edition
from rulespec.forfort.editions.stand_in import notice
from rulespec.forfort.editions.writing import write_edition

TEMPLATE = write_edition()
FOUR_ARMIES = TEMPLATE.replace('"army" = 3', '"army" = 4')


def test_an_owner_fills_in_the_template_and_plays(cli):
    assert cli("edition").out == TEMPLATE
    assert cli("edition", "--out", "box.toml").status == 0
    assert Path("box.toml").read_text() == TEMPLATE
    Path("box.toml").write_text(FOUR_ARMIES.replace("my box", "Boîte n° 2: l'été"), "cp1252")
    assert cli("edition", "--out", "box.toml").status == 2
    assert "28 cards" in cli("edition", "box.toml").out
    cli("simulate", "forfort", "--edition", "box.toml", "--out", "game.txt")
    last = cli("replay", "game.txt", "--edition", "box.toml", "--json").objects[-1]
    assert (last["edition"], last["legal"]) == ("Boîte n° 2: l'été", [])
    assert "pass its file with --edition" in cli("replay", "game.txt").err


def test_every_value_of_a_file_reaches_the_edition(editions):
    edition = forfort.load_edition(editions / "skirmish.toml")
    backs = [each.arrows for each in edition.deck if each.card == ARMY]
    assert [" ".join(map(str, each)) for each in backs] == ["N", "N NE NW", "N E S W", "NE SW"]
    assert edition.deck[1] == forfort.DeckCard(
        forfort.read_card("angle:trebuchet1/ram"), (Location.W,)
    )
    assert edition.powers == forfort.PowersBoard((2, 1, 1, 2, 1), (3,), (2, 3))


@pytest.mark.parametrize(("name", "card"), [("skirmish", r"@N\+"), ("citadel", "@3")])
def test_games_of_an_unlike_edition_are_written_and_replayed(cli, editions, name, card):
    file = editions / f"{name}.toml"
    assert read_edition(write_edition(forfort.load_edition(file))) == forfort.load_edition(file)
    cli("simulate", "forfort", "--edition", file, "--games", 3, "--policy", "combine", "--out", ".")
    assert re.search(card, Path("forfort-0001.txt").read_text())
    result = cli("replay", *Path().iterdir(), "--edition", file)
    assert (result.status, result.out.count("Won by"), result.err) == (0, 3, "")
    assert "stand-in" not in result.out.lower()


def test_a_record_that_names_no_edition(cli, editions, forfort_text):
    citadel = editions / "citadel.toml"
    Path("stand-in.txt").write_text(forfort_text)
    result = cli("replay", "stand-in.txt", "--edition", citadel, "--json")
    assert (result.status, result.objects[0]["edition"]) == (0, "stand-in")
    assert "add 'edition: citadel'" in result.err
    text = cli("simulate", "forfort", "--edition", citadel).out
    edition = forfort.load_edition(citadel)
    bare = text.replace("edition: citadel", "")
    assert read_record(bare, edition) == read_record(text, edition)
    with pytest.raises(InvalidInput, match="add 'edition: citadel'"):
        read_record(bare.replace("army", "angle"), edition)
    with pytest.raises(InvalidInput, match="needs the edition 'citadel', not 'my box'"):
        read_record(text, read_edition(TEMPLATE))


def reversed_cards(text):
    cards = re.search(r'(?m)(^".*\n)+', text)[0]
    return text.replace(cards, "".join(reversed(cards.splitlines(keepends=True))))


TYPED = {
    "cards in another order": reversed_cards,
    "arrows in another order": lambda text: text.replace('"N NE E SE"', '"se, n+E NE"'),
    "arrows as a list": lambda text: text.replace('"N NE E SE"', '["N", "NE", "E", "SE"]'),
    "a back for each copy": lambda text: text.replace("= 5", f"= {['N NE E SE'] * 5}"),
    "a card that is not there": lambda text: text.replace("[cards]", "[cards]\nstraight = 0"),
    "lines in another order": lambda text: text.replace("[1, 2, 3]", "[3, 1, 2]"),
    "one line": lambda text: text.replace("[1]", "1"),
    "French": lambda text: text.replace("army", "armée").replace(":ram/", ":bélier/"),
    "upper case": lambda text: text.upper().replace("MY BOX", "my box"),
    "accents": lambda text: text.replace("siege", "siège"),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "spaces around colons": lambda text: text.replace(":", " : "),
    "curly quotes": lambda text: re.sub('"(.*?)"', "“\\1”", text),
    "no quotes": lambda text: text.replace('"', ""),
    "curly single quotes": lambda text: re.sub('"(.*?)"', "\u2018\\1\u2019", text),
    "no quotes, and dashes": lambda text: text.replace('"', "").replace("-", "\u2013"),
    "no quotes in a list": lambda text: text.replace('"N NE E SE"', "[N, NE, E, SE]"),
    "a fence on a line that holds text": lambda text: text.replace('\n"angle"', '\n```"angle"'),
    "Ctrl-Z": lambda text: text + "\x1a",
    "quoted numbers": lambda text: text.replace("= 5", '= "5"'),
    "a title": lambda text: f"Forfort: our box\n=====\n{text}",
    "a fence": lambda text: f"```toml\n{text}```\n",
    "no format or game": lambda text: re.sub("(?m)^(format|game).*", "", text),
}


@pytest.mark.parametrize("how", TYPED)
def test_equal_editions_compare_equal_however_typed(how):
    assert read_edition(TYPED[how](TEMPLATE)) == evolve(STAND_IN_EDITION, name="my box")


@pytest.mark.parametrize("line", ["format: 2", "Format 2", "Arrows : N S", "army: 4", "name: x"])
def test_a_title_that_could_be_a_setting_is_refused(line):
    with pytest.raises(InvalidInput, match=r"line 1: .* could be a setting"):
        read_edition(f"{line}\n{TEMPLATE}")


def test_a_title_is_reported(cli):
    Path("box.toml").write_text(f"Our box\n=======\nGame: Forfort\n{TEMPLATE}", "utf-8")
    result = cli("edition", "box.toml")
    assert result.status == 0
    assert result.err.splitlines() == [
        "rulespec: box.toml: line 1: 'Our box' is passed over as a title",
        "rulespec: box.toml: line 3: 'Game: Forfort' is passed over as a title",
    ]


@pytest.mark.parametrize("typed", ["2nd printing (v1.2)", '"Boîte « A »"', '"a = b"'])
def test_mending_a_file_keeps_its_name(typed):
    text = TEMPLATE.replace('"', "").replace("my box", typed)
    assert read_edition(text).name == typed.strip('"')


def test_a_game_named_beside_a_file_is_checked(cli, editions):
    assert "has no editions" in cli("edition", editions / "citadel.toml", "--game", "defifoo").err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2", "format 1"),
        ('game = "forfort"', 'game = "defifoo"', "has no editions"),
        ('name = "my box"', 'nmae = "my box"', "did you mean 'name'?"),
        ('name = "my box"', 'name = "Stand In"', "a name of its own"),
        ('name = "my box"', 'name = "box #2"', "no '#'"),
        ('name = "my box"', 'name = "\\u001b[2J"', "no control characters"),
        ('name = "my box"', 'name = " "', "1 to 60 characters"),
        ('name = "my box"', "name = 2", "must be text"),
        ('name = "my box"', f'name = "{"e" * 1001}"', "the limit is 1,000 characters"),
        ('name = "my box"', 'name = "my box', "is not TOML"),
        ('arrows = "N NE E SE"', 'arrows = ""', "some locations"),
        ('arrows = "N NE E SE"', 'arrows = "N N"', "none twice"),
        ('arrows = "N NE E SE"', 'arrows = "N SU"', "'SU' is not a location"),
        ('arrows = "N NE E SE"', 'arrows = ["N E", "S W"]', "look like several backs"),
        ('"angle" = 5', '"corner" = 5', "(straight, angle, protected-straight, "),
        ('"angle" = 5', '"angle:trebuchet/-" = 5', "'trebuchet1' or 'trebuchet2' or 'trebuchet3'"),
        ("siege = { times = 1 }", "siege = { times: 1 }", "'siege = { times: 1 }' is not TOML"),
        ('"angle" = 5', '"angel" = 5', "did you mean 'angle'?"),
        ('"angle" = 5', '"angle:masson/-" = 5', "did you mean 'mason'?"),
        ('"angle" = 5', '"angle:ram" = 5', "write both ends"),
        ('"angle" = 5', '"army:ram/-" = 1', "only walls show symbols"),
        ('"angle" = 5', '"helping-camp" = 3', "camps are not part of the deck"),
        ('"angle" = 5', '"angle" = -1', "from 0 to 32"),
        ('"angle" = 5', '"angle" = true', "from 0 to 32"),
        ('"angle" = 5', '"angle" = 1.5', "from 0 to 32"),
        ('"angle" = 5', '"angle" = 99999999999999', "from 0 to 32"),
        ('"angle" = 5', f'"angle" = 0x{"f" * 5000}', "the limit is 100 digits"),
        ('"angle" = 5', f"{'a.' * 99}b = 5", "nested too deeply"),
        ('"protected-angle" = 2', '"angle" = 2', "repeats a key"),
        ('"protected-angle" = 2', '"Angle" = 2', "twice"),
        ('"protected-angle" = 2', '"angle:-/-" = 2', "twice"),
        ('"army" = 4', '"army" = 5', "5 of them Armies, but"),
        ("[cards]", "[cards]\nstraight = 5", "the deck has 33 cards"),
        ("[powers]", "[power]", "did you mean 'powers'?"),
        ("siege = { times = 1 }", "siege = { times = 4 }", "from 1 to 3"),
        ("siege = { times = 1 }", "siege = { times = 0 }", "from 1 to 3"),
        ("siege = { times = 1 }", "siege = { times = 1, lines = [1] }", "'lines' is not a key"),
        ("siege = { times = 1 }", "siege = 1", "must be a table"),
        ("ram = { times = 1, lines = [1] }", "ram = { times = 1 }", "'lines' of powers.ram"),
        ("ram = { times = 1, lines = [1] }", "ram = { times = 1, lines = [] }", "at least one"),
        ("ram = { times = 1, lines = [1] }", "ram = { times = 1, lines = [4] }", "from 1 to 3"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_gets_its_file_line_and_cause(cli, old, new, cause):
    lines = FOUR_ARMIES.split("\n")
    index = lines.index(old)
    lines[index] = new
    Path("box.toml").write_text("\n".join(lines))
    result = cli("edition", "box.toml")
    assert result.status == 2
    assert result.err.startswith(f"rulespec: box.toml: line {index + 1}: ")
    assert cause in result.err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("game: forfort\nP1 camp N", "is not TOML"),
        (TEMPLATE.replace("\narrows", "\n#"), "has no arrows"),
        (TEMPLATE.replace("\nmason", "\n#"), "'mason' of powers is missing"),
        (re.sub(r'(?m)^"(straight|angle).*', "", TEMPLATE), "the deck has 7 cards"),
        ("a = " + "[" * 5000, "the limit is 64 levels"),
        ("name = " + ("[\n{" + "a." * 60 + "b = ") * 30 + "1" + "}]" * 30, "limit is 64 levels"),
        ("#" * 200_001, "the limit is 200,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_of_the_whole_file(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_edition(text)


def test_invented_data_is_called_a_stand_in_under_any_name():
    assert read_edition(TEMPLATE.replace("my box", "Stand-In")) is STAND_IN_EDITION
    assert notice(read_edition(FOUR_ARMIES)).startswith("A stand-in: ")
    text = FOUR_ARMIES.replace("N NE E SE", "E SE S SW").replace("times = 1", "times = 2")
    assert notice(read_edition(text)).endswith("for the cards' symbols, the arrows.")
    text = text.replace("E SE S SW", "N").replace("siege/ram", "ram/ram")
    assert notice(read_edition(text)) is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"deck": STAND_IN_EDITION.deck[1:]}, "a name of its own"),
        ({"name": "a\nP1 camp N"}, "record's header"),
        ({"name": "x", "deck": STAND_IN_EDITION.deck * 2}, "8 to 32"),
        ({"name": "x", "powers": evolve(STAND_IN_EDITION.powers, ram_lines=(2, 1))}, "in order"),
    ],
)
def test_a_hand_built_edition_is_held_to_the_same_bounds(change, cause):
    with pytest.raises(InvalidInput, match=cause):
        forfort.new_game(edition=evolve(STAND_IN_EDITION, **change))
