"""Combinations, and the powers that they trigger."""

from rulespec.book.examples import Plays, Refused
from rulespec.forfort.book.examples import editions
from rulespec.forfort.book.examples.writing import alone, example

SIEGES = alone("P1 build straight:-/siege N", "P1 build angle:siege/ram NE; ")
RAMS = alone("P1 build straight:-/ram N", "P1 build angle:ram/mason NE; ")
TREBUCHETS = alone("P1 build straight:-/trebuchet3 N", "P1 build angle:trebuchet2/siege NE; ")

EXAMPLES = (
    example(
        "two-siege-towers-meet",
        "combination wall-ends",
        "P1 builds on NE. The siege tower on its left end touches the one on the right end of N, "
        "so the siege power is P1's to play at once.",
        SIEGES,
        Plays({"waiting": "siege", "to-move": "P1"}),
    ),
    example(
        "ends-that-do-not-touch",
        "wall-ends",
        "Both walls show a siege tower, but the one on N has it on the end away from NE. They do "
        "not touch, and there is no power.",
        alone("P1 build straight:siege/- N", "P1 build angle:siege/ram NE"),
        Plays({"waiting": "none", "to-move": "P2"}),
    ),
    example(
        "trebuchets-of-two-numbers",
        "matching-ends",
        "A trebuchet 2 on NE meets a trebuchet 3 on N. The numbers differ but the effect is the "
        "same, so they combine.",
        TREBUCHETS,
        Plays({"waiting": "trebuchet"}),
    ),
    example(
        "both-ends-combine",
        "double-power",
        "P1's wall on NE joins siege towers with N and rams with E. Both powers are waiting, and "
        "P1 chooses which to play first.",
        alone(
            "P1 build straight:-/siege N",
            "P1 build straight:ram/- E",
            "P1 build angle:siege/ram NE",
        ),
        Plays({"waiting": "siege ram", "to-move": "P1"}),
        camps="S N",
    ),
    example(
        "power-leads-to-power",
        "chained-powers",
        "P1 plays a mason's power to bring a wall back on E. It joins drawbridges with NE, which "
        "triggers another power in the same turn.",
        alone(
            "P1 discard straight:drawbridge/-",
            "P1 build straight:-/mason N",
            "P1 build angle:mason/drawbridge NE; P1 power mason straight:drawbridge/- E",
        ),
        Plays({"waiting": "drawbridge", "to-move": "P1"}),
        given={"waiting": "mason"},
    ),
    example(
        "spent-mason-can-return",
        "spent-card-timing",
        "P1 spends a mason to bring back a wall that joins two masons. The spent card reaches the "
        "discard pile before that power is played, so the power can fetch it.",
        alone(
            "P1 discard angle:mason/drawbridge",
            "P1 build straight:-/mason N",
            "P1 use straight:mason/- mason angle:mason/drawbridge NE",
        ),
        Plays({"waiting": "mason", "P1 discards": "straight:mason/-", "to-move": "P1"}),
    ),
    example(
        "siege-power-twice",
        "power-times",
        "On this invented board the siege power acts twice. One combination leaves two siege "
        "powers waiting, each to be aimed on its own.",
        SIEGES,
        Plays({"waiting": "siege siege"}),
        edition=editions.double_siege,
    ),
    example(
        "siege-power",
        "other-powers power-must-wait",
        "P1 plays the siege power just triggered. P2's dungeon loses a card, as to any siege "
        "tower, but P1 spends nothing.",
        SIEGES + "P1 power siege P2",
        Plays({"P2 dungeon": "22", "P1 discards": "none", "waiting": "none"}),
        given={"P2 dungeon": "23"},
    ),
    example(
        "power-not-triggered",
        "power-must-wait",
        "P1's combination triggered the siege power. The ram on the wall's other end touches "
        "nothing, so there is no ram power to play.",
        SIEGES + "P1 power ram P2 N",
        Refused(),
        camps="S N",
    ),
    example(
        "declining-a-power",
        "power-is-compulsory",
        "P1's siege power is waiting and has a target. P1 must play it, and cannot discard "
        "instead.",
        SIEGES + "P1 discard angle",
        Refused(),
        given={"waiting": "siege"},
    ),
    example(
        "power-outlives-its-wall",
        "power-keeps-waiting",
        "A wall on NE triggered a mason and a drawbridge, and the mason has covered that very "
        "wall. P1 still plays the drawbridge's power.",
        alone(
            "P1 discard angle",
            "P1 build straight:-/mason N",
            "P1 build straight:drawbridge/- E",
            "P1 build angle:mason/drawbridge NE; P1 power mason angle NE; P1 power drawbridge W",
        ),
        Plays({"P1 W": "helping-camp"}),
        given={"P1 NE": "angle on angle:mason/drawbridge", "waiting": "drawbridge"},
    ),
    example(
        "trebuchet-power-any-line",
        "trebuchet-power power-range",
        "With the stand-in's board, the trebuchet's power reaches every line. P1 aims it at P2's "
        "camp on S, and destroys it.",
        TREBUCHETS + "P1 power trebuchet P2 S",
        Plays({"P2 S": "no card"}),
    ),
    example(
        "watchtower-falls",
        "trebuchet-power-beats-watchtower",
        "P2's wall on N has a watchtower. P1's trebuchet power destroys it all the same.",
        "P1 build straight:-/trebuchet3 N; P2 build protected-straight N; "
        "P1 build angle:trebuchet2/siege NE; P1 power trebuchet P2 N",
        Plays({"P2 N": "no card", "P2 discards": "protected-straight"}),
    ),
    example(
        "ram-power-out-of-reach",
        "power-range",
        "With the stand-in's board, the ram's power reaches only the first line. P1 could hit P2's "
        "wall on NE, but not the camp on S.",
        "P1 build straight:-/ram N; P2 build angle NE; P1 build angle:ram/mason NE; P1 power ram "
        "P2 S",
        Refused(),
        given={"waiting": "ram"},
    ),
    example(
        "ram-power-lapses",
        "powers-lapse",
        "P1 joins two rams, but P2's first line is empty. The power has nothing to hit, so it is "
        "lost and P1 draws.",
        RAMS,
        Plays({"waiting": "none", "P1 holds": "3", "to-move": "P2"}),
    ),
)
