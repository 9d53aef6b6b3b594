from rulespec.forfort import Move, State
from rulespec.verify import assume, theorem


@theorem("dungeon-loses-three-at-most")
def dungeon_loses_three_at_most(before: State, move: Move, after: State, seat: int) -> bool:
    """No single move takes more than three cards from a dungeon."""
    assume(0 <= seat < len(before.players))
    return len(before.players[seat].dungeon) - len(after.players[seat].dungeon) <= 3
