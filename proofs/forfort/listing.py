"""The one thing that listing moves does not learn from their types."""

from rulespec.forfort import Drawbridge, Invade, Mason, Move, Power, State, Use, is_legal
from rulespec.verify import assume, theorem


@theorem("forfort.only-seats-are-attacked", split=("move", "move.aim"))
def only_seats_are_attacked(state: State, move: Move) -> bool:
    """The enemy that a legal move names is a seat at the table. So `legal_moves`, which tries
    each seat there and every value of every other field, leaves out no legal move.
    """
    assume(is_legal(state, move))
    if isinstance(move, Invade):
        return 0 <= move.enemy < len(state.players)
    if isinstance(move, (Use, Power)) and not isinstance(move.aim, (Mason, Drawbridge)):
        return 0 <= move.aim.enemy < len(state.players)
    return True
