from rulespec.defifoo import State, outcome
from rulespec.verify import assume, invariant


@invariant("unopposed-house-takes-continent")
def unopposed_house_takes_continent(state: State, seat: int) -> bool:
    """The only player with a house round a continent takes that continent."""
    assume(0 <= seat < len(state.players))
    result = outcome(state)
    if result is None:
        return True
    for continent in result.continents:
        mine = continent.tallies[seat].houses
        everyone = sum(tally.houses for tally in continent.tallies)
        if mine > 0 and mine == everyone and continent.winner != seat:
            return False
    return True
