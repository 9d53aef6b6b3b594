from rulespec.defifoo import Card, Forfeit, Move, State
from rulespec.verify import assume, theorem


@theorem("wood-in-hand-is-never-stuck")
def wood_is_never_stuck(before: State, move: Move, after: State) -> bool:
    """On two continents or more, nobody who holds wood is ever forced to forfeit."""
    assume(before.options.forfeit == "only-when-stuck" and len(before.continents) >= 2)
    return not isinstance(move, Forfeit) or Card.WOOD not in before.players[move.seat].hand
