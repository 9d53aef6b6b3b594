from rulespec.forfort import Kind, Player, State
from rulespec.verify import assume, invariant

WALLS = (Kind.STRAIGHT, Kind.ANGLE, Kind.PROTECTED_STRAIGHT, Kind.PROTECTED_ANGLE)


def walls(player: Player) -> int:
    return sum(len(stack) > 0 and stack[0].kind in WALLS for stack in player.fort)


@invariant("out-means-unfinished")
def out_means_unfinished(state: State, seat: int) -> bool:
    """A player who is out never has a complete fort."""
    assume(0 <= seat < len(state.players))
    player = state.players[seat]
    return len(player.dungeon) > 0 or walls(player) < 8
