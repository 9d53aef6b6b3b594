from rulespec.forfort import Phase, Player, State
from rulespec.verify import assume, invariant


def cards_in_fort(player: Player) -> int:
    return sum(len(stack) for stack in player.fort)


@invariant("empty-fort-means-discards")
def empty_fort_means_discards(state: State, seat: int) -> bool:
    """Once turns begin, a player with a bare fort always has something in their discards."""
    assume(0 <= seat < len(state.players) and state.phase != Phase.CAMPS)
    player = state.players[seat]
    return cards_in_fort(player) > 0 or len(player.discards) > 0
