from rulespec.forfort import Kind, Move, Player, State
from rulespec.verify import theorem

CAMPS = (Kind.BUILDER_CAMP, Kind.HELPING_CAMP)


def points(player: Player) -> int:
    walls = sum(len(s) > 0 and s[0].kind not in CAMPS for s in player.fort)
    return 2 * walls + len(player.armies) + (2 if player.dungeon else 0) + player.reserve


@theorem("a-move-gains-two-points-at-most")
def gains_two_at_most(before: State, move: Move, after: State) -> bool:
    """No move adds more than two points to the score of the player who makes it."""
    return points(after.players[move.seat]) <= points(before.players[move.seat]) + 2
