"""The rules that apply in order. The tests hold each order to the code."""

from rulespec.book.lookup import Procedure
from rulespec.core.language import N_

PROCEDURES = (
    Procedure(
        N_("Who takes a continent, in order"),
        ("most-houses", "stronger-houses", "youngest-wins-tie"),
        about="youngest-of-the-tied",
    ),
    Procedure(N_("Who wins the game, in order"), ("most-continents", "game-tie")),
    Procedure(
        N_("The steps of a round"),
        ("place forfeit", "round-ends", "reveal", "draw"),
        about="one-card-a-round",
    ),
)
