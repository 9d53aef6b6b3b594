from rulespec.forfort import State
from rulespec.verify import invariant


@invariant("duel-dungeons-stay-within-eight")
def dungeons_stay_close(state: State) -> bool:
    """With two players, the dungeons never differ by more than eight cards."""
    gap = len(state.players[0].dungeon) - len(state.players[1].dungeon)
    return len(state.players) != 2 or abs(gap) <= 8
