"""Walls, arrows and camps."""

from rulespec.book.examples import Plays, Refused
from rulespec.forfort.book.examples.writing import FIRST_ARROWS, alone, example

EXAMPLES = (
    example(
        "wall-follows-an-arrow",
        "build follow-the-arrows wall-shape",
        "One of P1's arrows points to NE, a corner. P1 builds an angle wall there.",
        "P1 build angle NE",
        Plays({"P1 NE": "angle"}),
        given={"P1 arrows": "N NE E SE"},
    ),
    example(
        "wall-covers-a-wall",
        "build",
        "P1 builds a protected wall over the plain one on NE. Both stay, with the new one on top.",
        alone("P1 build angle NE", "P1 build protected-angle NE"),
        Plays({"P1 NE": "protected-angle on angle"}),
    ),
    example(
        "covered-watchtower",
        "fort",
        "P2 has built over the watchtower on N, so it no longer protects. P1's ram destroys both "
        "walls.",
        "P1 pass; P2 build protected-straight N; P1 pass; P2 build straight:mason/- N; "
        "P1 use straight:ram/- ram P2 N",
        Plays({"P2 N": "no card"}),
        given={"P2 N": "straight:mason/- on protected-straight"},
    ),
    example(
        "building-an-army",
        "only-walls-are-built",
        "P1 cannot build an Army on N. It is not a wall.",
        "P1 build army N",
        Refused(),
    ),
    example(
        "angle-between-corners",
        "wall-shape",
        "An arrow points to N, but N is not a corner, so P1's angle wall does not fit.",
        "P1 build angle N",
        Refused(),
        given={"P1 arrows": "N NE E SE"},
    ),
    example(
        "no-arrow-points-there",
        "follow-the-arrows",
        "P1's arrows point to N, NE, E and SE. None points to NW, so P1 cannot build there.",
        "P1 build angle NW",
        Refused(),
        given={"P1 arrows": "N NE E SE"},
        header=FIRST_ARROWS,
    ),
    example(
        "arrows-change-with-the-draw",
        "arrows-on-dungeon",
        "P1 builds on NE, following the arrows on top of the dungeon, then draws that card. The "
        "next one points to S, SW, W and NW.",
        "P1 build angle NE",
        Plays({"P1 arrows": "S SW W NW"}),
        given={"P1 arrows": "N NE E SE"},
        header=f"{FIRST_ARROWS} ?@2",
    ),
    example(
        "building-on-a-camp",
        "camp-waives-arrows",
        "No arrow points to SW, but P1's builder camp is there. P1 may build on it.",
        "P1 build angle SW",
        Plays({"P1 SW": "angle on builder-camp"}),
        given={"P1 arrows": "N NE E SE"},
        camps="SW S",
        header=FIRST_ARROWS,
    ),
    example(
        "building-on-an-army",
        "no-building-on-army",
        "P1's Army stands on NE of P2's fort. P2 cannot build there, even with an arrow to it.",
        "P1 invade P2 NE west; P2 build angle NE",
        Refused(),
        given={"P2 arrows": "N NE E SE"},
    ),
)
