from rulespec.forfort import Move, State
from rulespec.verify import theorem


@theorem("one-rival-dungeon-a-move")
def one_rival_dungeon_a_move(before: State, move: Move, after: State) -> bool:
    """A move takes cards from the dungeon of one rival at most."""
    hurt = sum(
        seat != move.seat and len(after.players[seat].dungeon) < len(before.players[seat].dungeon)
        for seat in range(len(before.players))
    )
    return hurt <= 1
