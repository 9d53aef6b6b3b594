from rulespec.forfort import Mason, Move, Power, State
from rulespec.verify import assume, theorem


@theorem("only-a-mason-shrinks-discards")
def only_a_mason_shrinks_discards(before: State, move: Move, after: State, seat: int) -> bool:
    """A discard pile only gets smaller when its owner plays a mason's power."""
    assume(0 <= seat < len(before.players))
    if len(after.players[seat].discards) >= len(before.players[seat].discards):
        return True
    return move.seat == seat and isinstance(move, Power) and isinstance(move.aim, Mason)
