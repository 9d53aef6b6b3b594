from rulespec.forfort import Repel, State
from rulespec.verify import theorem


def invaders(state: State, seat: int) -> int:
    return sum(sum(army.fort == seat for army in player.armies) for player in state.players)


@theorem("repelling-thins-the-invaders")
def repelling_thins_the_invaders(before: State, move: Repel, after: State) -> bool:
    """After repelling, a player has fewer Armies in their fort than before."""
    return invaders(after, move.seat) < invaders(before, move.seat)
