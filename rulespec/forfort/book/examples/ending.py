"""Complete forts, players who are out, the last turn and the points."""

from rulespec.book.examples import Plays, Refused
from rulespec.forfort.book.examples.writing import alone, example, passes

SIEGE = "P1 use straight:siege/- siege P2"
SIEGE_AGAIN = "P1 use straight:-/siege siege P2"
SEVEN_WALLS = (
    "P1 build protected-straight N",
    "P1 build angle NE",
    "P1 build protected-straight E",
    "P1 build angle SE",
    "P1 build straight:mason/- S",
    "P1 build angle SW",
    "P1 build straight:-/siege W",
)
P2_NEARLY_OUT = (
    f"{SIEGE}; P2 pass; P3 pass; {SIEGE_AGAIN}; P2 pass; P3 pass; {passes(19, 3)} P1 pass; "
)
"""Three players. P2 is to move with one card left in the dungeon; P1 has two and P3 three."""
P2_OUT = P2_NEARLY_OUT + "P2 pass; P3 pass; "

EXAMPLES = (
    example(
        "eighth-wall",
        "complete-fort",
        "Seven walls and a builder camp were not enough. P1 now covers the camp on NW with an "
        "eighth wall, and wins.",
        alone(*SEVEN_WALLS, "P1 build angle NW"),
        Plays({"winners": "P1"}),
        given={"P1 NW": "builder-camp", "to-move": "P1"},
        camps="NW S",
    ),
    example(
        "win-before-the-power",
        "win-at-once",
        "P1's eighth wall also joins two siege towers. The game is won there and then: the power "
        "is not played, and P1 does not draw.",
        alone(*SEVEN_WALLS, "P1 build angle:siege/ram NW"),
        Plays({"winners": "P1", "waiting": "none", "P1 holds": "2", "P2 dungeon": "17"}),
        given={"P2 dungeon": "17"},
    ),
    example(
        "move-after-the-end",
        "game-over",
        "P1's fort is complete. P2 gets no turn to ram it.",
        alone(*SEVEN_WALLS, "P1 build angle NW; P2 use straight:ram/- ram P1 NW"),
        Refused(),
    ),
    example(
        "drawing-the-last-card",
        "out out-at-once",
        "P2 draws the last card of the dungeon and is out from that moment. P3 and P1 play on.",
        P2_NEARLY_OUT + "P2 pass",
        Plays({"P2 dungeon": "0", "to-move": "P3", "last turn": "no"}),
        given={"P2 dungeon": "1"},
        players=3,
    ),
    example(
        "out-player-is-skipped",
        "out-takes-no-turn turn-order",
        "P2 is out, so the turn goes from P1 to P3, although P2 still holds cards. P2's Army stays "
        "on NW of P3's fort and does not march.",
        P2_NEARLY_OUT + "P2 invade P3 NW east; P3 pass; P1 pass",
        Plays({"to-move": "P3", "P2 holds": "3", "P2 armies": "P3 NW east"}),
        given={"P2 dungeon": "0"},
        players=3,
    ),
    example(
        "ramming-a-player-who-is-out",
        "out-fort-attacked",
        "P2 is out, but the fort is still there. P1 rams its camp on N.",
        P2_OUT + "P1 use straight:ram/- ram P2 N",
        Plays({"P2 N": "no card"}),
        given={"P2 dungeon": "0"},
        players=3,
        camps="S N S",
    ),
    example(
        "invading-a-player-who-is-out",
        "out-fort-invaded",
        "P2 is out, and P1 sends an Army into that fort like any other.",
        P2_OUT + "P1 invade P2 NW east",
        Plays({"P1 armies": "P2 NW east"}),
        given={"P2 dungeon": "0"},
        players=3,
    ),
    example(
        "besieging-an-empty-dungeon",
        "dungeon-needs-cards",
        "P2's dungeon is empty, so P1 cannot aim a siege tower at it.",
        P2_OUT + "P1 use angle:siege/ram siege P2",
        Refused(),
        given={"P2 dungeon": "0"},
        players=3,
    ),
    example(
        "siege-on-the-last-card",
        "siege-excess",
        "With an Army in P2's fort, P1's siege tower would destroy two cards. The dungeon holds "
        "only one, and loses just that.",
        f"{SIEGE}; P2 pass; {passes(20)}" + alone("P1 invade P2 NW east", SIEGE_AGAIN),
        Plays({"P2 dungeon": "0", "P2 discarded": "24", "P2 holds": "3"}),
        given={"P2 dungeon": "1", "P2 discarded": "23", "P1 armies": "P2 N east"},
    ),
    example(
        "one-dungeon-left",
        "last-turn",
        "P1 draws the last card of the dungeon. Only P2's still has any, so P2 takes one last "
        "turn.",
        passes(23) + "P1 pass",
        Plays({"P1 dungeon": "0", "to-move": "P2", "last turn": "yes"}),
    ),
    example(
        "two-turns-in-a-row",
        "last-turn-timing out-at-once",
        "P1's siege tower destroys P2's last dungeon card, which puts P2 out. P1 finishes this "
        "turn by drawing, and then takes the last turn as well.",
        f"{SIEGE}; P2 pass; {passes(21)}{SIEGE_AGAIN}",
        Plays({"P2 dungeon": "0", "P1 dungeon": "1", "to-move": "P1", "last turn": "yes"}),
        given={"last turn": "no"},
    ),
    example(
        "counting-points",
        "points most-points",
        "P2 scores 4 for two walls, 1 for an Army in P1's fort, 2 for a dungeon with a card left "
        "and 2 for the camps in reserve. Those 9 points beat P1's 3, all for camps in reserve.",
        "P1 pass; P2 use straight:siege/- siege P1; P1 pass; P2 build angle NE; P1 pass; "
        "P2 build angle SE; P1 pass; P2 use straight:drawbridge/- drawbridge W; "
        f"{passes(18)} P1 pass; P2 invade P1 NW east",
        Plays(
            {
                "P1 points": "0 + 0 + 0 + 3",
                "P2 points": "4 + 1 + 2 + 2",
                "scores": "3 9",
                "winners": "P2",
            }
        ),
    ),
    example(
        "tie-on-points",
        "most-points",
        "Each player ends with one wall and three camps in reserve. At 5 points each, they win "
        "together.",
        "P1 build angle NE; P2 build angle SE; ...",
        Plays({"scores": "5 5", "winners": "P1 P2"}),
    ),
)
