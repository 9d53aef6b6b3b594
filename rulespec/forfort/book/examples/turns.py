"""A turn, and who knows what."""

from rulespec.book.examples import Plays, Refused, Sees
from rulespec.forfort.book.examples.writing import example

EXAMPLES = (
    example(
        "a-whole-turn",
        "turn",
        "P1's turn began with the Army stepping from NW to N in P2's fort. P1 now takes one "
        "action, a wall on NE, then draws, and it is P2's turn.",
        "P1 invade P2 NW east; P2 pass; P1 build angle NE",
        Plays({"P1 NE": "angle", "P1 dungeon": "22", "P1 holds": "3", "to-move": "P2"}),
        given={"P1 armies": "P2 N east", "P1 dungeon": "23"},
    ),
    example(
        "out-of-turn",
        "your-turn",
        "It is P1's turn, so P2 cannot build.",
        "P2 build angle NE",
        Refused(),
    ),
    example(
        "next-player-clockwise",
        "turn-order",
        "Three are playing. After P2's turn comes P3's.",
        "P1 pass; P2 build angle NE",
        Plays({"to-move": "P3"}),
        players=3,
    ),
    example(
        "card-not-held",
        "card-from-hand",
        "P1 holds three walls and no Army, and so cannot invade.",
        "P1 invade P2 NW east",
        Refused(),
        given={"P1 hand": "angle angle angle"},
        header="P1: angle angle angle",
    ),
    example(
        "plain-discard",
        "discard",
        "P1 discards an Army. Nothing else happens, and P1 draws as usual.",
        "P1 discard army",
        Plays({"P1 discards": "army", "P1 holds": "3", "to-move": "P2"}),
    ),
    example(
        "draw-after-the-action",
        "draw",
        "After building, P1 draws an Army from the top of the dungeon and holds three cards again.",
        "P1 build angle NE",
        Plays({"P1 hand": "angle angle army", "P1 dungeon": "23"}),
        header="P1: angle angle angle army",
    ),
    example(
        "spending-a-wall",
        "use",
        "P1 spends a wall for its siege tower. P2's dungeon loses a card, and the wall goes to "
        "P1's discard pile instead of being built.",
        "P1 use straight:siege/- siege P2",
        Plays({"P2 dungeon": "23", "P1 discards": "straight:siege/-"}),
    ),
    example(
        "one-symbol-of-two",
        "symbol-on-card",
        "P1's wall shows a siege tower and a ram. P1 picks the ram and hits N, so P2's dungeon is "
        "untouched.",
        "P1 use angle:siege/ram ram P2 N",
        Plays({"P2 N": "no card", "P2 dungeon": "24"}),
        camps="S N",
    ),
    example(
        "symbol-not-on-the-card",
        "symbol-on-card",
        "P1's wall shows only a ram, and cannot be used as a siege tower.",
        "P1 use straight:ram/- siege P2",
        Refused(),
    ),
    example(
        "looking-through-discards",
        "open-discards",
        "P1 has discarded an Army and then an angle wall. P2 may look at both.",
        "P1 discard army; P2 pass; P1 discard angle",
        Sees(1, {"P1 discards": "angle army"}),
    ),
    example(
        "what-everyone-sees",
        "public",
        "P2 knows that P1's builder camp lies under the wall on NE. P1's arrows, reserve and "
        "numbers of cards are no secret either.",
        "P1 build angle NE",
        Sees(
            1,
            {
                "P1 NE": "angle on builder-camp",
                "P1 arrows": "N NE E SE",
                "P1 reserve": "3",
                "P1 holds": "3",
                "P1 dungeon": "23",
            },
        ),
        camps="NE S",
    ),
    example(
        "hand-is-secret",
        "secret-hands",
        "P2 sees that P1 holds three cards. Three walls or three Armies, they would look just the "
        "same.",
        "",
        Sees(1, {"P1 holds": "3"}, same_after="P1: army army army; P1 camp S; P2 camp S"),
        header="P1: angle angle angle",
    ),
)
