from rulespec.forfort import Kind, Player, State
from rulespec.verify import assume, invariant

WALLS = (Kind.STRAIGHT, Kind.ANGLE, Kind.PROTECTED_STRAIGHT, Kind.PROTECTED_ANGLE)


def walls(player: Player) -> int:
    return sum(len(s) > 0 and s[0].kind in WALLS for s in player.fort)


@invariant("walls-come-out-of-the-dungeon")
def walls_come_out_of_the_dungeon(state: State, seat: int) -> bool:
    """A fort never shows more walls than its dungeon has lost cards, plus one."""
    assume(0 <= seat < len(state.players))
    player = state.players[seat]
    gone = len(state.edition.deck) - 3 - len(player.dungeon)
    return walls(player) <= gone + 1
