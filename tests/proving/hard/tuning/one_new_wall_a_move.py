from rulespec.forfort import Card, Kind, Move, Player, State
from rulespec.verify import assume, theorem


def is_wall(card: Card) -> bool:
    return card.kind not in (Kind.ARMY, Kind.BUILDER_CAMP, Kind.HELPING_CAMP)


def walls_standing(player: Player) -> int:
    return sum(len(stack) > 0 and is_wall(stack[0]) for stack in player.fort)


@theorem("one-new-wall-a-move")
def one_new_wall_a_move(before: State, move: Move, after: State, seat: int) -> bool:
    """A move fortifies one more location at most, and only in the mover's own fort."""
    assume(0 <= seat < len(before.players))
    gain = walls_standing(after.players[seat]) - walls_standing(before.players[seat])
    return gain <= (1 if seat == move.seat else 0)
