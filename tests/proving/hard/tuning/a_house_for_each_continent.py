from rulespec.defifoo import Card, State, outcome
from rulespec.verify import assume, invariant


def houses(state: State, seat: int) -> int:
    return sum(
        len(stack) > 0 and stack[0].owner == seat and stack[0].card != Card.FIRE
        for stack in state.board
    )


@invariant("a-house-for-each-continent")
def a_house_for_each_continent(state: State, seat: int) -> bool:
    """If bare continents go to nobody, no player wins more continents than they show houses."""
    assume(0 <= seat < len(state.players))
    assume(state.options.empty_continent == "nobody")
    result = outcome(state)
    return result is None or result.scores[seat] <= houses(state, seat)
