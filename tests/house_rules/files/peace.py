from rulespec.forfort import Invade, State
from rulespec.house_rules import add_check


@add_check(
    "forfort",
    "No invading after three discards",
    "Whoever has discarded three cards may not invade.",
    refusal="the player has three discards",
)
def few_discards(state: State, move: Invade) -> bool:
    return len(state.players[move.seat].discards) < 3
