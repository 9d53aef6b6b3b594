from rulespec.forfort import State
from rulespec.verify import question


@question("every-fort-invaded-twice")
def every_fort_invaded_twice(state: State) -> bool:
    """With three players or more, can every fort have two Armies in it at once?"""
    return len(state.players) >= 3 and all(
        sum(sum(army.fort == seat for army in p.armies) for p in state.players) >= 2
        for seat in range(len(state.players))
    )
