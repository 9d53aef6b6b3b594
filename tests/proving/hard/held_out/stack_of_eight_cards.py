from rulespec.forfort import State
from rulespec.verify import question


@question("stack-of-eight-cards")
def stack_of_eight(state: State) -> bool:
    """Can eight cards pile up on one location of a fort?"""
    return any(len(s) >= 8 for p in state.players for s in p.fort)
