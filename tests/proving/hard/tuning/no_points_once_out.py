from rulespec.forfort import Kind, Move, Player, State
from rulespec.verify import assume, theorem

WALLS = (Kind.STRAIGHT, Kind.ANGLE, Kind.PROTECTED_STRAIGHT, Kind.PROTECTED_ANGLE)


def score(player: Player) -> int:
    standing = sum(len(s) > 0 and s[0].kind in WALLS for s in player.fort)
    return 2 * standing + len(player.armies) + player.reserve + (2 if player.dungeon else 0)


@theorem("no-points-once-out")
def no_points_once_out(before: State, move: Move, after: State, seat: int) -> bool:
    """A player's score never goes up after their dungeon is empty."""
    assume(0 <= seat < len(before.players))
    assume(len(before.players[seat].dungeon) == 0)
    return score(after.players[seat]) <= score(before.players[seat])
