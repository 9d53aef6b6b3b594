from rulespec.defifoo import State, outcome
from rulespec.verify import question


@question("three-houses-beat-two-builders")
def three_houses_win(state: State) -> bool:
    """Can P1 win a three-player game alone with three houses, when each rival shows six or more?"""
    result = outcome(state)
    if result is None or len(state.players) != 3 or result.winners != (0,):
        return False
    shown = tuple(sum(each.tallies[seat].houses for each in result.continents) for seat in range(3))
    return shown[0] == 3 and shown[1] >= 6 and shown[2] >= 6
