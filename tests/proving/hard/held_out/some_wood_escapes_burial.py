from rulespec.defifoo import Card, Revealed, State
from rulespec.verify import invariant


@invariant("some-wood-escapes-burial")
def wood_escapes(state: State) -> bool:
    """P1 never has all five wood houses covered at once."""
    return sum(s[1:].count(Revealed(0, Card.WOOD)) for s in state.board) < 5
