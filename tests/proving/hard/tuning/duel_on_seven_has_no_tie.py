from rulespec.defifoo import State, outcome
from rulespec.verify import invariant


@invariant("duel-on-seven-has-no-tie")
def duel_on_seven_has_no_tie(state: State) -> bool:
    """If two players share out all seven continents, one of them wins alone."""
    result = outcome(state)
    if result is None or len(state.players) != 2:
        return True
    return sum(result.scores) != 7 or len(result.winners) == 1
