from rulespec.defifoo import State
from rulespec.verify import invariant


@invariant("board-fills-slowly")
def board_fills_slowly(state: State) -> bool:
    """The board never holds more cards than have been played in the rounds gone by."""
    return sum(len(stack) for stack in state.board) <= (state.round - 1) * len(state.players)
