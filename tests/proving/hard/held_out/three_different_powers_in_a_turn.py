from rulespec import Record, forfort
from rulespec.verify import witness


@witness("forfort.three-different-powers-in-a-turn")
def three_different_powers(record: Record) -> bool:
    """A player plays three different powers in a single turn."""
    played: set[type] = set()
    for move in record.moves:
        played = played | {type(move.aim)} if isinstance(move, forfort.Power) else set()
        if len(played) >= 3:
            return True
    return False
