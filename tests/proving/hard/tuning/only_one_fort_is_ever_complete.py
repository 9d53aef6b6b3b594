from rulespec.forfort import Kind, Player, State
from rulespec.verify import invariant

WALLS = (Kind.STRAIGHT, Kind.ANGLE, Kind.PROTECTED_STRAIGHT, Kind.PROTECTED_ANGLE)


def walls(player: Player) -> int:
    return sum(len(s) > 0 and s[0].kind in WALLS for s in player.fort)


@invariant("only-one-fort-is-ever-complete")
def only_one_fort_is_ever_complete(state: State) -> bool:
    """Two forts are never complete at the same time."""
    return sum(walls(player) == 8 for player in state.players) <= 1
