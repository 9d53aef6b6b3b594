from rulespec.forfort import Phase, State
from rulespec.verify import question


@question("short-hand-with-cards-left")
def short_hand_with_cards_left(state: State) -> bool:
    """Can a player begin a turn with fewer than three cards in hand?"""
    starting = state.phase == Phase.TURNS and sum(state.waiting) == 0
    return starting and len(state.players[state.turn].hand) < 3
