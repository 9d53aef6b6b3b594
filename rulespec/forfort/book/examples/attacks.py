"""The trebuchet, the ram and the siege tower."""

from rulespec.book.examples import Plays, Refused
from rulespec.forfort.book.examples.writing import alone, example

RAM = "P1 use straight:ram/- ram "

EXAMPLES = (
    example(
        "ram-hits-a-wall",
        "ram ram-range target",
        "P1's ram hits P2's wall on NE, in the first line, and destroys it.",
        "P1 pass; P2 build angle NE; " + RAM + "P2 NE",
        Plays({"P2 NE": "no card", "P2 discards": "angle"}),
    ),
    example(
        "each-card-to-its-owner",
        "discard-piles",
        "P1 rams P2's builder camp. The camp goes to P2's discard pile, and the spent wall to "
        "P1's.",
        RAM + "P2 N",
        Plays({"P2 discards": "builder-camp", "P1 discards": "straight:ram/-"}),
        camps="S N",
    ),
    example(
        "ram-on-the-second-line",
        "ram-range",
        "P2's camp is on W, in the second line. P1's ram cannot reach it.",
        RAM + "P2 W",
        Refused(),
        camps="S W",
    ),
    example(
        "nothing-to-hit",
        "target use-needs-target",
        "P2's first line is empty, so P1's ram has nothing to hit and cannot be used. P1 could "
        "still build the wall, or discard it.",
        RAM + "P2 N",
        Refused(),
    ),
    example(
        "ramming-an-army",
        "target army-is-no-target",
        "P1's Army stands on N of P3's fort. P2 cannot hit it with a ram.",
        "P1 invade P3 N east; P2 use straight:ram/- ram P3 N",
        Refused(),
        players=3,
    ),
    example(
        "ramming-a-watchtower",
        "watchtower",
        "P2's wall on N has a watchtower, so P1 cannot ram it.",
        "P1 pass; P2 build protected-straight N; " + RAM + "P2 N",
        Refused(),
    ),
    example(
        "attack-across-the-table",
        "anyone-may-attack",
        "Four are playing, and P3 sits opposite P1. P1 may ram P3's camp all the same.",
        RAM + "P3 N",
        Plays({"P3 N": "no card"}),
        players=4,
        camps="S S N S",
    ),
    example(
        "ramming-your-own-fort",
        "anyone-may-attack",
        "P1 cannot ram P1's own camp on N.",
        RAM + "P1 N",
        Refused(),
        camps="N S",
    ),
    example(
        "one-front-for-two-rams",
        "same-front-for-all",
        "P1 has rammed P2's camp on NW. P3 sits on P2's other side, but faces the same first line "
        "and rams the wall on NE.",
        RAM + "P2 NW; P2 build angle NE; P3 use straight:ram/- ram P2 NE",
        Plays({"P2 NW": "no card", "P2 NE": "no card", "P2 discards": "angle builder-camp"}),
        players=3,
        camps="S NW S",
    ),
    example(
        "trebuchet-on-the-third-line",
        "trebuchet lines",
        "P2's camp is on S, which with SW and SE makes the third line. P1's trebuchet shows a 3, "
        "and destroys it.",
        "P1 use straight:-/trebuchet3 trebuchet3 P2 S",
        Plays({"P2 S": "no card", "P2 discards": "builder-camp"}),
    ),
    example(
        "trebuchet-on-the-dungeon",
        "trebuchet-dungeon lines",
        "P1's trebuchet shows a 2, and the dungeon is in the second line. P2's dungeon loses its "
        "top card.",
        "P1 use angle:trebuchet2/siege trebuchet2 P2 dungeon",
        Plays({"P2 dungeon": "23", "P2 discarded": "1"}),
    ),
    example(
        "siege-with-an-army",
        "siege",
        "P1 has one Army in P2's fort, so the siege tower destroys two cards of P2's dungeon "
        "instead of one.",
        alone("P1 invade P2 NW east", "P1 use straight:siege/- siege P2"),
        Plays({"P2 dungeon": "21"}),
        given={"P2 dungeon": "23", "P1 armies": "P2 N east"},
    ),
)
