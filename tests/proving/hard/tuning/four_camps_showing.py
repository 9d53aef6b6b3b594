from rulespec.forfort import BUILDER_CAMP, HELPING_CAMP, State
from rulespec.verify import assume, question


@question("four-camps-showing")
def four_camps_showing(state: State, seat: int) -> bool:
    """Can a fort show its builder camp and all three helping camps at once?"""
    assume(0 <= seat < len(state.players))
    fort = state.players[seat].fort
    return sum(len(stack) > 0 and stack[0] in (BUILDER_CAMP, HELPING_CAMP) for stack in fort) == 4
