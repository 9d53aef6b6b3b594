from rulespec.forfort import Kind, Player, State
from rulespec.verify import assume, invariant

WALLS = (Kind.STRAIGHT, Kind.ANGLE, Kind.PROTECTED_STRAIGHT, Kind.PROTECTED_ANGLE)


def walls(player: Player) -> int:
    return sum(len(stack) > 0 and stack[0].kind in WALLS for stack in player.fort)


def invaders(state: State, seat: int) -> int:
    return sum(sum(army.fort == seat for army in player.armies) for player in state.players)


@invariant("walls-and-invaders-fit")
def walls_and_invaders_fit(state: State, seat: int) -> bool:
    """The standing walls of a fort and the Armies inside it never number more than eight."""
    assume(0 <= seat < len(state.players))
    return walls(state.players[seat]) + invaders(state, seat) <= 8
