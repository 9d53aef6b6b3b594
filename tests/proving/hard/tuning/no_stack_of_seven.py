from rulespec.forfort import Location, State
from rulespec.verify import assume, invariant


@invariant("no-stack-of-seven")
def no_stack_of_seven(state: State, seat: int, location: Location) -> bool:
    """No location is ever stacked more than six cards high."""
    assume(0 <= seat < len(state.players))
    return len(state.players[seat].fort[location]) <= 6
