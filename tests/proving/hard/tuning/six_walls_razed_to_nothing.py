from rulespec import Record
from rulespec.forfort import Kind, Player
from rulespec.verify import witness

WALLS = (Kind.STRAIGHT, Kind.ANGLE, Kind.PROTECTED_STRAIGHT, Kind.PROTECTED_ANGLE)


def walls(player: Player) -> int:
    return sum(len(s) > 0 and s[0].kind in WALLS for s in player.fort)


@witness("forfort.six-walls-razed-to-nothing")
def six_walls_razed_to_nothing(record: Record) -> bool:
    """P1 has six walls standing, and later in the same game has none."""
    most = 0
    for state in record.states():
        standing = walls(state.players[0])
        if most >= 6 and standing == 0:
            return True
        most = max(most, standing)
    return False
