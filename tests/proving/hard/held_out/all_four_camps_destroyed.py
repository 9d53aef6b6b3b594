from rulespec.forfort import BUILDER_CAMP, HELPING_CAMP, State
from rulespec.verify import question


@question("all-four-camps-destroyed")
def all_camps_destroyed(state: State) -> bool:
    """Can a player have their builder camp and all three helping camps in their discard pile?"""
    return any(
        BUILDER_CAMP in p.discards and p.discards.count(HELPING_CAMP) == 3 for p in state.players
    )
