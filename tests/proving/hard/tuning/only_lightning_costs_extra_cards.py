from rulespec.defifoo import Card, Move, State
from rulespec.verify import assume, theorem


@theorem("only-lightning-costs-extra-cards")
def only_lightning_costs_extra_cards(before: State, move: Move, after: State, seat: int) -> bool:
    """Unless lightning is played, a player has at most one card set aside in a round."""
    assume(0 <= seat < len(before.players))
    assume(move.card != Card.LIGHTNING)
    assume(all(p.face_down is None or p.face_down.card != Card.LIGHTNING for p in before.players))
    return sum(after.players[seat].aside) <= sum(before.players[seat].aside) + 1
