from rulespec.forfort import Location, Move, State
from rulespec.verify import assume, theorem


@theorem("uninvaded-fort-loses-one-stack-at-most")
def loses_one_stack(before: State, move: Move, after: State, seat: int) -> bool:
    """A fort with no Army in it loses cards on at most one location in a move."""
    assume(0 <= seat < len(before.players))
    assume(not any(army.fort == seat for p in before.players for army in p.armies))
    old, new = before.players[seat].fort, after.players[seat].fort
    return sum(len(new[location]) < len(old[location]) for location in Location) <= 1
