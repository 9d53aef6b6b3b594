from rulespec.forfort import State
from rulespec.verify import witness


@witness("out-while-a-rival-has-twelve")
def out_while_a_rival_has_twelve(state: State) -> bool:
    """P1 can be put out while P2 still has twelve cards in the dungeon."""
    return len(state.players[0].dungeon) == 0 and len(state.players[1].dungeon) >= 12
