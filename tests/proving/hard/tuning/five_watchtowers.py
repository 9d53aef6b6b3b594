from rulespec.forfort import STAND_IN_EDITION, Kind, State
from rulespec.verify import question


@question("five-watchtowers")
def five_watchtowers(state: State) -> bool:
    """With the stand-in cards, can P1's fort show five watchtowers?"""
    towers = sum(
        len(s) > 0 and s[0].kind in (Kind.PROTECTED_ANGLE, Kind.PROTECTED_STRAIGHT)
        for s in state.players[0].fort
    )
    return state.edition == STAND_IN_EDITION and towers >= 5
