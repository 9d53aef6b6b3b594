from rulespec.forfort import Kind, Location, Move, State
from rulespec.verify import assume, theorem


@theorem("watchtower-is-safe")
def watchtower_is_safe(
    before: State, move: Move, after: State, seat: int, location: Location
) -> bool:
    """No enemy move removes a watchtower that is on top."""
    assume(0 <= seat < len(before.players) and seat != move.seat)
    stack = before.players[seat].fort[location]
    assume(len(stack) > 0 and stack[0].kind in (Kind.PROTECTED_ANGLE, Kind.PROTECTED_STRAIGHT))
    return len(after.players[seat].fort[location]) == len(stack)
