from rulespec.forfort import Build, Card, Kind, Player, State
from rulespec.verify import theorem


def is_wall(card: Card) -> bool:
    return card.kind not in (Kind.ARMY, Kind.BUILDER_CAMP, Kind.HELPING_CAMP)


def walls_standing(player: Player) -> int:
    return sum(len(stack) > 0 and is_wall(stack[0]) for stack in player.fort)


@theorem("building-never-costs-walls")
def building_never_costs_walls(before: State, move: Build, after: State) -> bool:
    """After building, you have at least as many walls standing as before."""
    return walls_standing(after.players[move.seat]) >= walls_standing(before.players[move.seat])
