from rulespec.forfort import Move, Player, State
from rulespec.verify import assume, theorem


def cards_in_fort(player: Player) -> int:
    return sum(len(stack) for stack in player.fort)


@theorem("attacks-spare-your-own-fort")
def attacks_spare_your_own_fort(before: State, move: Move, after: State) -> bool:
    """With no Army on the table, nobody's own move removes a card from their own fort."""
    assume(all(len(player.armies) == 0 for player in before.players))
    return cards_in_fort(after.players[move.seat]) >= cards_in_fort(before.players[move.seat])
