from rulespec.forfort import State
from rulespec.verify import question


@question("five-invaders")
def five_invaders(state: State) -> bool:
    """Can five Armies stand in P1's fort at once?"""
    return sum(army.fort == 0 for p in state.players for army in p.armies) >= 5
