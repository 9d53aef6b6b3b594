from rulespec.forfort import State, outcome
from rulespec.verify import invariant


@invariant("points-end-leaves-one-dungeon")
def points_end_leaves_one_dungeon(state: State) -> bool:
    """When a game is decided on points, at most one dungeon still has cards."""
    result = outcome(state)
    if result is None or result.fort_completed:
        return True
    return sum(len(player.dungeon) > 0 for player in state.players) <= 1
