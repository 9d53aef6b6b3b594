from rulespec.forfort import State, outcome
from rulespec.verify import invariant


@invariant("finisher-still-has-a-dungeon")
def finisher_has_a_dungeon(state: State) -> bool:
    """Whoever wins by completing a fort also scores the two points for their dungeon."""
    result = outcome(state)
    if result is None or not result.fort_completed:
        return True
    return all(result.points[seat].dungeon == 2 for seat in result.winners)
