from rulespec.defifoo import State
from rulespec.verify import assume, invariant


@invariant("three-players-leave-room")
def three_players_leave_room(state: State) -> bool:
    """Three players on seven continents always leave at least eleven spaces free."""
    assume(len(state.players) == 3 and len(state.continents) == 7)
    return sum(len(stack) == 0 for stack in state.board) >= 11
