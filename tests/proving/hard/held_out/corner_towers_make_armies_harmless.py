from rulespec.forfort import Kind, Location, Move, Power, State, Use
from rulespec.verify import assume, theorem

CORNERS = (Location.NE, Location.SE, Location.SW, Location.NW)


@theorem("corner-towers-make-armies-harmless")
def armies_are_harmless(before: State, move: Move, after: State, seat: int) -> bool:
    """A fort with a watchtower on each corner changes on a rival's move only by symbol or power."""
    assume(0 <= seat < len(before.players) and seat != move.seat)
    fort = before.players[seat].fort
    assume(all(len(fort[c]) > 0 and fort[c][0].kind == Kind.PROTECTED_ANGLE for c in CORNERS))
    return isinstance(move, (Use, Power)) or after.players[seat].fort == fort
