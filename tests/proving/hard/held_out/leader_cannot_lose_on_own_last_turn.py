from rulespec.forfort import Kind, Move, Player, State, outcome
from rulespec.verify import assume, theorem

CAMPS = (Kind.BUILDER_CAMP, Kind.HELPING_CAMP)


def points(player: Player) -> int:
    walls = sum(len(s) > 0 and s[0].kind not in CAMPS for s in player.fort)
    return 2 * walls + len(player.armies) + (2 if player.dungeon else 0) + player.reserve


@theorem("leader-cannot-lose-on-own-last-turn")
def leader_cannot_lose(before: State, move: Move, after: State) -> bool:
    """A player who plays the last turn ahead of every rival is among the winners."""
    assume(before.last_turn)
    mine = points(before.players[move.seat])
    assume(all(points(p) < mine for seat, p in enumerate(before.players) if seat != move.seat))
    result = outcome(after)
    return result is None or move.seat in result.winners
