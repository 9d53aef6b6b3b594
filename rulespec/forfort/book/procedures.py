"""The rules that apply in order. The tests hold each order to the code."""

from rulespec.book.lookup import Procedure
from rulespec.core.language import N_

PROCEDURES = (
    Procedure(
        N_("The steps of a march"),
        ("march-order", "army-leaves-at-end", "watchtower-stops-army", "army-blocks-army", "march"),
        about="judged-at-the-step",
    ),
    Procedure(
        N_("The steps of a turn"),
        (
            "march",
            "build invade use discard repel",
            "win-at-once",
            "power-is-compulsory",
            "powers-lapse",
            "draw",
            "turn-order",
        ),
        about="turn repel-is-an-action",
    ),
    Procedure(N_("Who wins on points, in order"), ("points", "most-points")),
)
