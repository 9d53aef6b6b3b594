"""The most that a game can reach. `records/` keeps the best game for each."""

from rulespec.defifoo import Card, State, outcome
from rulespec.verify import highest

from .vocabulary import HOUSES, top


@highest("defifoo.most-houses")
def most_houses(state: State) -> int:
    """How many houses can P1 have on the table at once?"""
    return sum(top(stack) in HOUSES and stack[0].owner == 0 for stack in state.board)


@highest("defifoo.most-fires-on-a-continent")
def most_fires_on_a_continent(state: State) -> int:
    """How many spaces of continent A can be burnt at once?"""
    return sum(top(stack) == Card.FIRE for stack in state.board[:8])


@highest("defifoo.most-continents")
def most_continents(state: State) -> int | None:
    """How many continents can a player take in one game?"""
    result = outcome(state)
    return None if result is None else max(result.scores)
