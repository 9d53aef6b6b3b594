"""The order in which legal moves are listed. It has no say in which moves are legal."""

from rulespec.forfort.cards import card_order
from rulespec.forfort.moves import Build, Camp, Discard, Invade, Move, Power, Repel, Use
from rulespec.forfort.rules.legality import card_played
from rulespec.forfort.rules.powers import effect_for
from rulespec.forfort.rules.symbols import symbol_for

_VERBS = (Build, Invade, Repel, Use, Discard)


def listing_order(move: Move) -> tuple[int, ...]:
    """Camps, then actions by card and verb with the left symbol first, then powers by effect."""
    if isinstance(move, Camp):
        return (0,)
    if isinstance(move, Power):
        return 2, effect_for(move.aim)
    card = card_played(move)
    is_right = isinstance(move, Use) and symbol_for(move.aim) != card.left
    return 1, *card_order(card), _VERBS.index(type(move)), is_right
