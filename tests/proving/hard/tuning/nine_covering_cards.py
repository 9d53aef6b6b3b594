from rulespec.defifoo import State
from rulespec.verify import assume, invariant


@invariant("nine-covering-cards")
def nine_covering_cards(state: State, seat: int) -> bool:
    """At most nine of a player's cards lie directly on another card."""
    assume(0 <= seat < len(state.players))
    covering = sum(
        (len(stack) > 1 and stack[0].owner == seat) + (len(stack) > 2 and stack[1].owner == seat)
        for stack in state.board
    )
    return covering <= 9
