"""The components, the deal and the builder camps."""

from rulespec.book.examples import Plays, Refused, SetupRefused, Starts
from rulespec.forfort.book.examples import editions
from rulespec.forfort.book.examples.writing import FIRST_ARROWS, example

DECK = "10 straight, 10 angle, 2 protected-straight, 2 protected-angle, 3 army"

EXAMPLES = (
    example(
        "four-players",
        "players",
        "Four players is a full table. Each gets a dungeon, a hand and an empty fort.",
        "",
        Starts({"P4 holds": "3", "P4 dungeon": "24", "to-move": "P1"}),
        players=4,
        camps="",
    ),
    example(
        "five-players",
        "players",
        "Five people want to play. That is one too many, so there is no deal.",
        "",
        SetupRefused(),
        players=5,
        camps="",
    ),
    example(
        "one-of-each",
        "components three-armies",
        "P1's hand is an angle wall, a protected straight wall and an Army. With the 24 cards of "
        "the dungeon that makes 27: 24 walls and 3 Armies.",
        "",
        Starts({"deck": DECK, "P1 hand": "angle protected-straight army", "P1 dungeon": "24"}),
        camps="",
        header="P1: angle protected-straight army",
        edition=editions.stand_in,
    ),
    example(
        "symbols-on-walls",
        "symbols stand-in-cards",
        "P1 holds a straight wall with a ram on its left end, an angle with a ram and a mason, and "
        "a plain angle. Which wall shows which symbol is invented for the stand-in.",
        "",
        Starts(
            {
                "P1 hand": "straight:ram/- angle angle:ram/mason",
                "symbols": "4 trebuchet, 4 siege, 4 ram, 4 mason, 4 drawbridge",
            }
        ),
        camps="",
        header="P1: straight:ram/- angle:ram/mason angle",
        edition=editions.stand_in,
    ),
    example(
        "unturned-arrows",
        "stand-in-arrows",
        "The top card of P1's dungeon has not been turned, so its invented arrows point to N, NE, "
        "E and SE.",
        "",
        Starts({"P1 arrows": "N NE E SE"}),
        camps="",
        header=FIRST_ARROWS,
        edition=editions.stand_in,
    ),
    example(
        "stand-in-board",
        "stand-in-powers",
        "This game is dealt with the invented board. Each power will act once, the trebuchet's on "
        "any line and the ram's on the first.",
        "",
        Starts(
            {"power times": "1 1 1 1 1", "trebuchet power lines": "1 2 3", "ram power lines": "1"}
        ),
        camps="",
        edition=editions.stand_in,
    ),
    example(
        "five-armies",
        "editions",
        "An edition adds two Armies to the stand-in's three. Five is more than a deck may hold, so "
        "there is no deal.",
        "",
        SetupRefused(),
        camps="",
        edition=editions.five_armies,
    ),
    example(
        "a-quarter-turn",
        "quarter-turns",
        "Both dungeons show the same back. P1's lies unturned and points to N, NE, E and SE; P2's "
        "got a quarter turn, and points to E, SE, S and SW.",
        "",
        Starts({"P1 arrows": "N NE E SE", "P2 arrows": "E SE S SW"}),
        camps="",
        header=f"{FIRST_ARROWS}; P2: ? ? ? ?@1",
    ),
    example(
        "first-hand",
        "deal",
        "P1 draws the top three of 27 cards. The other 24 are the dungeon, and three helping camps "
        "wait in reserve.",
        "",
        Starts({"P1 hand": "angle protected-angle army", "P1 dungeon": "24", "P1 reserve": "3"}),
        camps="",
        header="P1: army angle protected-angle",
    ),
    example(
        "camp-on-any-location",
        "builder-camp",
        "P1 puts the builder camp on SW. Any location would do, whatever the arrows say.",
        "P1 camp SW",
        Plays({"P1 SW": "builder-camp"}),
        given={"P1 arrows": "N NE E SE"},
        camps="",
    ),
    example(
        "last-camp-goes-down",
        "camp-order",
        "P1 and P2 have placed their camps, and P3 places the last. P1 now takes the first turn.",
        "P3 camp E",
        Plays({"P3 E": "builder-camp", "to-move": "P1"}),
        players=3,
        camps="S NW",
    ),
    example(
        "building-before-camping",
        "camps-first",
        "P1 cannot build yet. The builder camps come first.",
        "P1 build angle NE",
        Refused(),
        camps="",
    ),
    example(
        "camping-again",
        "camp-once",
        "P1's builder camp went on S during the set-up, and cannot be placed again on N.",
        "P1 camp N",
        Refused(),
    ),
)
