"""The ring of eight locations around a dungeon.

NW   N   NE
W  deck  E
SW   S   SE
"""

from typing import Annotated

from rulespec.core.bounds import Between
from rulespec.core.rules import INFERRED, RULED, rule
from rulespec.core.words import Label, Word


class Location(Label):
    """A place in a fort, clockwise from the middle of the first line."""

    N, NE, E, SE, S, SW, W, NW = range(8)


class Heading(Word):
    """The way an Army faces."""

    NORTH, EAST, SOUTH, WEST = range(4)


class Keep(Word):
    """The middle of a fort, when something is aimed at it."""

    DUNGEON = 8


LOCATIONS = tuple(Location)
HEADINGS = tuple(Heading)
DUNGEON = Keep.DUNGEON
"""The one target of a trebuchet that is not a `Location`: the middle of a fort."""
LINES = (1, 2, 3)

Target = Location | Keep
Line = Annotated[int, Between(1, 3)]
Arrows = Annotated[tuple[Location, ...], Between(1, len(LOCATIONS))]

N, NE, E, SE, S, SW, W, NW = LOCATIONS
CORNERS = (NE, SE, SW, NW)

# fmt: off
AHEAD = (
    # north east  south west
    (None, NE,   None, NW),    # from N
    (None, None, E,    N),     # from NE
    (NE,   None, SE,   None),  # from E
    (E,    None, None, S),     # from SE
    (None, SE,   None, SW),    # from S
    (W,    S,    None, None),  # from SW
    (NW,   None, SW,   None),  # from W
    (None, N,    W,    None),  # from NW
)
# fmt: on


def ahead(location: Location, heading: Heading) -> Location | None:
    """The next location along an edge, if there is one that way."""
    return AHEAD[location][heading]


def clockwise(location: Location, steps: int) -> Location:
    return LOCATIONS[(location + steps) % len(LOCATIONS)]


@rule(
    "forfort.lines",
    INFERRED,
    "The three lines",
    "A fort's lines are its rows. The first faces the enemy and is NW, N and NE; the second is W, "
    "the dungeon and E; the third is SW, S and SE.",
)
@rule(
    "forfort.same-front-for-all",
    RULED,
    "One front for every attacker",
    "With three or four players, a fort's first line is the same whoever attacks it.",
)
def line_of(target: Target) -> int:
    if target in (NW, N, NE):
        return 1
    if target in (W, DUNGEON, E):
        return 2
    return 3
