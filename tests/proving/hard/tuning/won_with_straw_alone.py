from rulespec.defifoo import State, outcome
from rulespec.verify import assume, question


@question("won-with-straw-alone")
def won_with_straw_alone(state: State, seat: int) -> bool:
    """Can a player take four continents with houses of straw and show no wood or stone at all?"""
    assume(0 <= seat < len(state.players))
    result = outcome(state)
    if result is None:
        return False
    taken = sum(each.winner == seat and each.tallies[seat].straw > 0 for each in result.continents)
    sturdy = sum(each.tallies[seat].wood + each.tallies[seat].stone for each in result.continents)
    return taken >= 4 and sturdy == 0
