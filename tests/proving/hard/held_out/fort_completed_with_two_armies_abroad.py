from rulespec.forfort import State, outcome
from rulespec.verify import question


@question("fort-completed-with-two-armies-abroad")
def completed_with_armies_abroad(state: State) -> bool:
    """Can a player complete their fort while two of their Armies stand in enemy forts?"""
    result = outcome(state)
    if result is None or not result.fort_completed:
        return False
    return any(len(state.players[seat].armies) >= 2 for seat in result.winners)
