from rulespec.defifoo import Card, FaceDown, Move, Place, Space, State
from rulespec.verify import assume, theorem


@theorem("only-lightning-moves-stone")
def only_lightning_moves_stone(before: State, move: Move, after: State, space: Space) -> bool:
    """A stone house stays on top unless somebody has aimed lightning at its space."""
    stack = before.board[space]
    assume(len(stack) > 0 and stack[0].card == Card.STONE)
    waiting = any(p.face_down == FaceDown(Card.LIGHTNING, space) for p in before.players)
    played = isinstance(move, Place) and move.card == Card.LIGHTNING and move.space == space
    return waiting or played or after.board[space] == stack
