from rulespec.forfort import Kind, Player, State
from rulespec.verify import question

WALLS = (Kind.STRAIGHT, Kind.ANGLE, Kind.PROTECTED_STRAIGHT, Kind.PROTECTED_ANGLE)


def walls(player: Player) -> int:
    return sum(len(stack) > 0 and stack[0].kind in WALLS for stack in player.fort)


@question("three-forts-one-wall-short")
def three_forts_one_wall_short(state: State) -> bool:
    """Can three players each be one wall short of a complete fort at the same time?"""
    return sum(walls(player) == 7 for player in state.players) >= 3
