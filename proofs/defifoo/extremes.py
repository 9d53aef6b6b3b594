"""The most that a game can reach. `records/` keeps the best game for each."""

from rulespec.defifoo import Card, State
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


@highest("defifoo.most-stone-houses", players=6)
def most_stone_houses(state: State) -> int:
    """How many stone houses can stand on the table at once?"""
    return sum(top(stack) == Card.STONE for stack in state.board)
