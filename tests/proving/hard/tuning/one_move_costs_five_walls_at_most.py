from rulespec.forfort import Kind, Move, Player, State
from rulespec.verify import assume, theorem

WALLS = (Kind.STRAIGHT, Kind.ANGLE, Kind.PROTECTED_STRAIGHT, Kind.PROTECTED_ANGLE)


def walls(player: Player) -> int:
    return sum(len(stack) > 0 and stack[0].kind in WALLS for stack in player.fort)


@theorem("one-move-costs-five-walls-at-most")
def one_move_costs_five_walls_at_most(before: State, move: Move, after: State, seat: int) -> bool:
    """One move and the march that follows it cost a fort at most five standing walls."""
    assume(0 <= seat < len(before.players))
    return walls(before.players[seat]) - walls(after.players[seat]) <= 5
