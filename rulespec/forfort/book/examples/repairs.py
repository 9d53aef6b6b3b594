"""The mason and the drawbridge."""

from rulespec.book.examples import Plays, Refused
from rulespec.forfort.book.examples.writing import FIRST_ARROWS, alone, example

MASON = "P1 use straight:mason/- mason "
DRAWBRIDGE = "P1 use straight:drawbridge/- drawbridge "
CAMP_RAMMED = "P1 build angle NE; P2 use straight:ram/- ram P1 N; "

EXAMPLES = (
    example(
        "mason-rebuilds",
        "mason mason-from-discards mason-wall",
        "P2 has rammed P1's wall on NE. P1's mason takes it from the discard pile and builds it on "
        "SE, where an arrow points.",
        "P1 build angle NE; P2 use straight:ram/- ram P1 NE; " + MASON + "angle SE",
        Plays({"P1 SE": "angle", "P1 discards": "straight:mason/-"}),
        given={"P1 discards": "angle", "P1 arrows": "N NE E SE"},
    ),
    example(
        "mason-and-a-rival-pile",
        "mason-from-discards",
        "The protected wall lies in P2's discard pile, so P1's mason cannot take it.",
        "P1 pass; P2 discard protected-angle; " + MASON + "protected-angle NE",
        Refused(),
        given={"P2 discards": "protected-angle"},
    ),
    example(
        "mason-and-an-army",
        "mason-never-army",
        "P1 has discarded an Army, and the mason cannot bring it back.",
        alone("P1 discard army", MASON + "army N"),
        Refused(),
    ),
    example(
        "mason-against-the-arrows",
        "follow-the-arrows mason-wall",
        "P1's arrows point to N, NE, E and SE. A mason's wall must follow them too, so it cannot "
        "go on NW.",
        alone("P1 discard angle", MASON + "angle NW"),
        Refused(),
        given={"P1 arrows": "N NE E SE"},
        header=f"{FIRST_ARROWS} ?@0",
    ),
    example(
        "mason-returns-a-camp",
        "mason-camp mason",
        "P2 has rammed P1's builder camp. P1's mason puts it back on the empty W, though no arrow "
        "points there.",
        CAMP_RAMMED + MASON + "builder-camp W",
        Plays({"P1 W": "builder-camp"}),
        given={"P1 arrows": "N NE E SE"},
        camps="N S",
    ),
    example(
        "mason-camp-on-a-wall",
        "mason-camp",
        "NE holds a wall, so P1's mason cannot put the builder camp there.",
        CAMP_RAMMED + MASON + "builder-camp NE",
        Refused(),
        camps="N S",
    ),
    example(
        "helping-camp",
        "drawbridge drawbridge-ignores-arrows drawbridge-location drawbridge-reserve",
        "P1's drawbridge puts a helping camp on the empty W, though no arrow points there. Two are "
        "left in reserve.",
        DRAWBRIDGE + "W",
        Plays({"P1 W": "helping-camp", "P1 reserve": "2"}),
        given={"P1 arrows": "N NE E SE"},
    ),
    example(
        "helping-camp-on-a-camp",
        "drawbridge-location",
        "P1's builder camp is on S, so a helping camp cannot go there.",
        DRAWBRIDGE + "S",
        Refused(),
    ),
    example(
        "no-camp-in-reserve",
        "drawbridge-reserve",
        "All three of P1's helping camps are in the fort. A fourth drawbridge has none to bring.",
        alone(
            DRAWBRIDGE + "NW",
            "P1 use straight:-/drawbridge drawbridge N",
            "P1 use angle:mason/drawbridge drawbridge NE",
            "P1 use angle:drawbridge/trebuchet2 drawbridge E",
        ),
        Refused(),
        given={"P1 reserve": "0"},
    ),
)
