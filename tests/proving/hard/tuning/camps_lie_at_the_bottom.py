from rulespec.forfort import BUILDER_CAMP, HELPING_CAMP, Location, State
from rulespec.verify import assume, invariant


@invariant("camps-lie-at-the-bottom")
def camps_lie_at_the_bottom(state: State, seat: int, location: Location) -> bool:
    """A camp never lies on top of another card."""
    assume(0 <= seat < len(state.players))
    stack = state.players[seat].fort[location]
    return all(card not in (BUILDER_CAMP, HELPING_CAMP) for card in stack[:-1])
