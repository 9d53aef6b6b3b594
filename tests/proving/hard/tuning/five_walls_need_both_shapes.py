from rulespec.forfort import Kind, Player, State
from rulespec.verify import assume, invariant

WALLS = (Kind.STRAIGHT, Kind.ANGLE, Kind.PROTECTED_STRAIGHT, Kind.PROTECTED_ANGLE)


def walls(player: Player) -> int:
    return sum(len(s) > 0 and s[0].kind in WALLS for s in player.fort)


@invariant("five-walls-need-both-shapes")
def five_walls_need_both_shapes(state: State, seat: int) -> bool:
    """A fort that shows five walls or more shows both an angle and a straight wall."""
    assume(0 <= seat < len(state.players))
    player = state.players[seat]
    assume(walls(player) >= 5)
    angles = sum(
        len(s) > 0 and s[0].kind in (Kind.ANGLE, Kind.PROTECTED_ANGLE) for s in player.fort
    )
    return 0 < angles < walls(player)
