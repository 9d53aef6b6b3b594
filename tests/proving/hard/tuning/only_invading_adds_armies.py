from rulespec.forfort import Invade, Move, State
from rulespec.verify import assume, theorem


@theorem("only-invading-adds-armies")
def only_invading_adds_armies(before: State, move: Move, after: State) -> bool:
    """The number of Armies on the table only goes up when somebody invades."""
    assume(not isinstance(move, Invade))
    return sum(len(p.armies) for p in after.players) <= sum(len(p.armies) for p in before.players)
