"""Défifoo Orange, a simultaneous majority game by Olivier Finet."""

from rulespec.core.errors import IllegalMove
from rulespec.defifoo.dealing import new_game, new_setup
from rulespec.defifoo.game import (
    apply,
    broken_rules,
    describe,
    is_legal,
    legal_moves,
    outcome,
    sample_state,
    start,
    to_move,
    view,
)
from rulespec.defifoo.invariant import check_state
from rulespec.defifoo.model import (
    Card,
    Continent,
    FaceDown,
    Options,
    Player,
    Revealed,
    Setup,
    Space,
    State,
)
from rulespec.defifoo.moves import Forfeit, Move, Place
from rulespec.defifoo.notation.moves import read_move
from rulespec.defifoo.rules.scoring import ContinentResult, Outcome, Tally
from rulespec.defifoo.rules.secrets import PublicPlayer, View
from rulespec.defifoo.rules.series import Series
from rulespec.defifoo.standings import series

__all__ = [
    "Card",
    "Continent",
    "ContinentResult",
    "FaceDown",
    "Forfeit",
    "IllegalMove",
    "Move",
    "Options",
    "Outcome",
    "Place",
    "Player",
    "PublicPlayer",
    "Revealed",
    "Series",
    "Setup",
    "Space",
    "State",
    "Tally",
    "View",
    "apply",
    "broken_rules",
    "check_state",
    "describe",
    "is_legal",
    "legal_moves",
    "new_game",
    "new_setup",
    "outcome",
    "read_move",
    "sample_state",
    "series",
    "start",
    "to_move",
    "view",
]
