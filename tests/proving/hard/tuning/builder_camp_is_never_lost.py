from rulespec.forfort import BUILDER_CAMP, Phase, State
from rulespec.verify import assume, invariant


@invariant("builder-camp-is-never-lost")
def builder_camp_is_never_lost(state: State, seat: int) -> bool:
    """Once turns begin, a player's builder camp is either in their fort or in their discards."""
    assume(0 <= seat < len(state.players) and state.phase != Phase.CAMPS)
    player = state.players[seat]
    in_fort = sum(stack.count(BUILDER_CAMP) for stack in player.fort)
    return in_fort + player.discards.count(BUILDER_CAMP) == 1
