from rulespec.defifoo import Card, State
from rulespec.verify import question


@question("more-fires-than-players")
def more_fires_than_players(state: State) -> bool:
    """Can more spaces be burnt than there are players?"""
    burnt = sum(len(s) > 0 and s[0].card == Card.FIRE for s in state.board)
    return burnt > len(state.players)
