from rulespec.forfort import HELPING_CAMP, State
from rulespec.verify import assume, invariant


@invariant("three-helping-camps")
def three_camps(state: State, seat: int) -> bool:
    """Reserve, fort and discards always hold three helping camps between them."""
    assume(0 <= seat < len(state.players))
    p = state.players[seat]
    return (
        p.reserve + p.discards.count(HELPING_CAMP) + sum(s.count(HELPING_CAMP) for s in p.fort) == 3
    )
