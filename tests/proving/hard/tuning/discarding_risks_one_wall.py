from rulespec.forfort import Discard, Kind, Player, State
from rulespec.verify import theorem

WALLS = (Kind.STRAIGHT, Kind.ANGLE, Kind.PROTECTED_STRAIGHT, Kind.PROTECTED_ANGLE)


def walls(player: Player) -> int:
    return sum(len(stack) > 0 and stack[0].kind in WALLS for stack in player.fort)


@theorem("discarding-risks-one-wall")
def discarding_risks_one_wall(before: State, move: Discard, after: State) -> bool:
    """A player who merely discards loses at most one standing wall before the next move."""
    return walls(before.players[move.seat]) - walls(after.players[move.seat]) <= 1
