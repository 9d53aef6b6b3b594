from rulespec.forfort import Drawbridge, Kind, Move, Player, State, Use
from rulespec.verify import assume, theorem

WALLS = (Kind.STRAIGHT, Kind.ANGLE, Kind.PROTECTED_STRAIGHT, Kind.PROTECTED_ANGLE)


def score(player: Player) -> int:
    standing = sum(len(s) > 0 and s[0].kind in WALLS for s in player.fort)
    return 2 * standing + len(player.armies) + player.reserve + (2 if player.dungeon else 0)


@theorem("drawbridge-costs-a-point")
def drawbridge_costs_a_point(before: State, move: Move, after: State) -> bool:
    """Spending a card on a drawbridge always leaves the player with a lower score."""
    assume(isinstance(move, Use) and isinstance(move.aim, Drawbridge))
    return score(after.players[move.seat]) < score(before.players[move.seat])
