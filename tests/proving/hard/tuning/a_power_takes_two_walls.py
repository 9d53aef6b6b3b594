from rulespec.forfort import Kind, Player, State
from rulespec.verify import invariant

WALLS = (Kind.STRAIGHT, Kind.ANGLE, Kind.PROTECTED_STRAIGHT, Kind.PROTECTED_ANGLE)


def walls(player: Player) -> int:
    return sum(len(stack) > 0 and stack[0].kind in WALLS for stack in player.fort)


@invariant("a-power-takes-two-walls")
def a_power_takes_two_walls(state: State) -> bool:
    """While a power is waiting, the player to move has at least two walls standing."""
    return sum(state.waiting) == 0 or walls(state.players[state.turn]) >= 2
