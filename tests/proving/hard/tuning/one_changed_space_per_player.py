from rulespec.defifoo import Move, State
from rulespec.verify import theorem


@theorem("one-changed-space-per-player")
def one_changed_space_per_player(before: State, move: Move, after: State) -> bool:
    """A reveal changes no more spaces than there are players."""
    changed = sum(old != new for old, new in zip(before.board, after.board))
    return changed <= len(before.players)
