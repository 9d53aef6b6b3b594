"""Where each card may go, and what it does there."""

from rulespec.book.examples import Plays, Refused
from rulespec.defifoo.book.examples.writing import example

STRAW = "P1 straw A1; P2 pass; P1 pass; "
WOOD = "P1 wood A1; P2 pass; P1 pass; "
STONE = "P1 stone A1; P2 pass; P1 pass; "
BURNT = WOOD + "P2 fire A1; P2 pass; "

EXAMPLES = (
    example(
        "straw-on-a-free-space",
        "straw straw-placement",
        "P2 plays straw on A2, which is free. At the reveal it becomes P2's house.",
        "P1 wood A1; P2 straw A2",
        Plays({"A2": "P2 straw"}),
    ),
    example(
        "straw-on-straw",
        "straw-placement",
        "A1 already has a straw house, and P2's straw cannot cover it.",
        STRAW + "P2 straw A1",
        Refused(),
    ),
    example(
        "wood-covers-straw",
        "wood wood-placement",
        "P2 plays wood on P1's straw. The house on A1 is now P2's.",
        STRAW + "P2 wood A1",
        Plays({"A1": "P2 wood on P1 straw"}),
    ),
    example(
        "wood-on-wood",
        "wood-placement",
        "P2's wood cannot cover P1's wood on A1.",
        WOOD + "P2 wood A1",
        Refused(),
    ),
    example(
        "stone-covers-wood",
        "stone stone-placement",
        "P2 plays stone on P1's wood. The house on A1 is now P2's.",
        WOOD + "P2 stone A1",
        Plays({"A1": "P2 stone on P1 wood"}),
    ),
    example(
        "stone-on-stone",
        "stone-placement",
        "P2's stone cannot cover P1's stone on A1.",
        STONE + "P2 stone A1",
        Refused(),
    ),
    example(
        "fire-burns-wood",
        "fire cards-stay-under-fire",
        "P2's fire burns P1's wood house on A1. Both cards stay on the space, with the fire on "
        "top.",
        WOOD + "P2 fire A1",
        Plays({"A1": "P2 fire on P1 wood", "P1 aside": "straw", "P2 aside": "straw"}),
    ),
    example(
        "fire-on-a-free-space",
        "fire-needs-a-house",
        "There is nothing on A1 to burn, so P1 cannot play fire there.",
        "P1 fire A1",
        Refused(),
    ),
    example(
        "fire-on-stone",
        "stone-does-not-burn",
        "P1's house on A1 is stone, so P2 cannot play fire on it.",
        STONE + "P2 fire A1",
        Refused(),
    ),
    example(
        "stone-on-a-burnt-space",
        "burnt-space",
        "A1 is burnt. P1 cannot rebuild there, even in stone.",
        BURNT + "P1 stone A1",
        Refused(),
        given={"A1": "P2 fire on P1 wood"},
    ),
    example(
        "lightning-strikes-stone",
        "lightning",
        "P2's lightning strikes P1's stone house. Both cards are set aside, and A1 is free again.",
        STONE + "P2 lightning A1",
        Plays({"A1": "free", "P1 aside": "straw stone", "P2 aside": "straw lightning"}),
    ),
    example(
        "lightning-clears-a-fire",
        "burnt-space lightning",
        "Lightning is the one card that can go on the burnt A1. It takes the fire and the wood "
        "away, and the space is free again.",
        BURNT + "P1 lightning A1",
        Plays({"A1": "free"}),
        given={"A1": "P2 fire on P1 wood"},
    ),
    example(
        "burning-your-own-house",
        "colour-never-matters",
        "P1 plays fire on P1's own straw house. That is allowed, and it burns like any other.",
        "P1 straw A1; P2 pass; P2 pass; P1 fire A1",
        Plays({"A1": "P1 fire on P1 straw"}),
    ),
)
