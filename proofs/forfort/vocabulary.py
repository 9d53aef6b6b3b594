"""What can be seen on the table, in the rulebook's words.

Nothing here calls a rule or reads one of its constants. A claim made of these words is therefore
false when the rule that it describes is wrong.
"""

from rulespec.forfort import (
    Army,
    Card,
    Effect,
    Heading,
    Kind,
    Location,
    Phase,
    Player,
    State,
    Symbol,
)
from rulespec.forfort.geometry import Keep, Target
from rulespec.forfort.model import Stack, active

KINDS = tuple(Kind)
STRAIGHT_WALLS = (Kind.STRAIGHT, Kind.PROTECTED_STRAIGHT)
ANGLE_WALLS = (Kind.ANGLE, Kind.PROTECTED_ANGLE)
WATCHTOWERS = (Kind.PROTECTED_STRAIGHT, Kind.PROTECTED_ANGLE)
CAMPS = (Kind.BUILDER_CAMP, Kind.HELPING_CAMP)

EFFECTS = (Effect.TREBUCHET, Effect.SIEGE, Effect.RAM, Effect.MASON, Effect.DRAWBRIDGE)
SYMBOLS_BY_EFFECT = (
    (Symbol.TREBUCHET1, Symbol.TREBUCHET2, Symbol.TREBUCHET3),
    (Symbol.SIEGE,),
    (Symbol.RAM,),
    (Symbol.MASON,),
    (Symbol.DRAWBRIDGE,),
)

RING = N, NE, E, SE, S, SW, W, NW = tuple(Location)
"""The locations, clockwise."""
ROWS = ((NW, N, NE), (W, Keep.DUNGEON, E), (SW, S, SE))
"""A fort as it lies on the table, with its first line at the top."""
EDGES = (
    (Heading.EAST, (NW, N, NE)),
    (Heading.EAST, (SW, S, SE)),
    (Heading.WEST, (NE, N, NW)),
    (Heading.WEST, (SE, S, SW)),
    (Heading.SOUTH, (NW, W, SW)),
    (Heading.SOUTH, (NE, E, SE)),
    (Heading.NORTH, (SW, W, NW)),
    (Heading.NORTH, (SE, E, NE)),
)
"""Each way of walking along an edge."""


def is_in_line(target: Target, line: int) -> bool:
    return target in ROWS[line - 1]


def in_front_of(army: Army) -> Location | None:
    for heading, edge in EDGES:
        for here, there in zip(edge, edge[1:]):
            if army.heading == heading and army.location == here:
                return there
    return None


def shows(stack: Stack, kinds: tuple[Kind, ...]) -> bool:
    return len(stack) > 0 and stack[0].kind in kinds


def shows_a_wall(stack: Stack) -> bool:
    return shows(stack, STRAIGHT_WALLS + ANGLE_WALLS)


def shows_a_watchtower(stack: Stack) -> bool:
    return shows(stack, WATCHTOWERS)


def has_eight_walls(player: Player) -> bool:
    return all(shows_a_wall(stack) for stack in player.fort)


def points_on_the_table(player: Player) -> tuple[int, int, int, int]:
    """For walls, Armies, the dungeon and the reserve."""
    walls = sum(2 for stack in player.fort if shows_a_wall(stack))
    return walls, len(player.armies), 2 if player.dungeon else 0, player.reserve


def seats_still_in(state: State) -> tuple[int, ...]:
    return tuple(seat for seat, player in enumerate(state.players) if player.dungeon)


def is_a_rival(state: State, seat: int) -> bool:
    return seat != state.turn and seat in range(len(state.players))


def stands_on(army: Army, seat: int, at: Target | None) -> bool:
    return army.fort == seat and army.location == at


def has_an_army(state: State, seat: int, at: Location) -> bool:
    """Anyone's Army stands on this location of this seat's fort."""
    return any(stands_on(army, seat, at) for player in state.players for army in player.armies)


def is_vacant(state: State, seat: int, at: Location) -> bool:
    return not state.players[seat].fort[at] and not has_an_army(state, seat, at)


def may_play(state: State, seat: int, card: Card) -> bool:
    """It is time for this seat's action, and it holds the card."""
    is_time = state.phase == Phase.TURNS and seat == state.turn and not any(state.waiting)
    return is_time and card in active(state).hand


def may_stand(state: State, card: Card, at: Location) -> bool:
    """The card is a wall that the player to move may put on this location."""
    player = active(state)
    shapes = ANGLE_WALLS if at in (NW, NE, SE, SW) else STRAIGHT_WALLS
    is_pointed_at = len(player.dungeon) > 0 and at in player.dungeon[0].arrows
    is_waived = any(
        shows(stack, CAMPS) and (place == at or state.options.camp_waiver == "whole-fort")
        for place, stack in zip(RING, player.fort)
    )
    is_free = not has_an_army(state, state.turn, at)
    return card.kind in shapes and is_free and (is_pointed_at or is_waived)


def ends_joined(state: State, wall: Card, at: Location) -> tuple[int, ...]:
    """For each effect, how many of the wall's ends would show it and touch an end that does."""
    fort = active(state).fort
    to_left, to_right = (fort[-1:] + fort[:-1])[at], (fort[1:] + fort[:1])[at]
    joints = (
        (wall.left, to_left[0].right if to_left else Symbol.BLANK),
        (wall.right, to_right[0].left if to_right else Symbol.BLANK),
    )
    return tuple(
        sum(mine in symbols and theirs in symbols for mine, theirs in joints)
        for symbols in SYMBOLS_BY_EFFECT
    )


def powers_triggered(state: State, wall: Card, at: Location) -> tuple[int, ...]:
    joined = ends_joined(state, wall, at)
    return tuple(ends * times for ends, times in zip(joined, state.edition.powers.times))
