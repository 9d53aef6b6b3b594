from rulespec.defifoo import Place, State
from rulespec.house_rules import add_check


@add_check(
    "defifoo",
    "Never on your own house",
    "You may not play a card on a card of your own.",
    refusal="that house is the player's own",
)
def not_your_own(state: State, move: Place) -> bool:
    stack = state.board[move.space]
    return not stack or stack[0].owner != move.seat
