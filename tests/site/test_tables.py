"""The computed tables say what the rules say, and follow a rule that changes."""

from rulespec.book.tables import Cell
from rulespec.defifoo.book import tables as defifoo
from rulespec.defifoo.rules import placement
from rulespec.forfort.book import tables as forfort


def rows(table):
    return {
        getattr(row[0], "text", row[0]): [getattr(cell, "text", cell) for cell in row[1:]]
        for row in table
    }


def test_what_may_go_where():
    assert {card: " ".join(row) for card, row in rows(defifoo.placement()).items()} == {
        "Card": "free straw wood stone burnt",
        "straw": "yes no no no no",
        "wood": "yes yes no no no",
        "stone": "yes yes yes no no",
        "fire": "no yes yes no no",
        "lightning": "yes yes yes yes yes",
    }
    assert defifoo.placement()[4][4] == Cell("no", "defifoo.stone-does-not-burn")


def test_the_table_follows_the_rule(monkeypatch):
    monkeypatch.setattr(placement, "fire_spares_stone", lambda top: True)
    assert defifoo.placement()[4][4] == Cell("yes")


def test_forforts_tables():
    assert rows(forfort.lines())["2"] == ["W", "dungeon", "E"]
    assert rows(forfort.trebuchet_reach())["trebuchet 2"] == [
        "E, W, dungeon",
        "N, NE, NW, E, W, dungeon",
    ]
    assert rows(forfort.army_headings())["NW"] == ["no", "N, NE", "W, SW", "no"]
    assert rows(forfort.wall_shapes())["protected angle"] == ["NE, SE, SW, NW"]
    assert rows(forfort.stand_in_backs())["1"] == ["E, SE, S, SW"]
    assert rows(forfort.stand_in_powers())["ram"] == ["1", "1"]
    assert sum(int(copies) for _, copies, _ in forfort.stand_in_deck()[1:]) == 27
