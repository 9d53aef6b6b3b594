"""Forfort, a fort-building race by Corentin Brand.

The built-in edition is a stand-in: its symbols, arrows and powers board are invented.
"""

from rulespec.core.errors import IllegalMove
from rulespec.forfort.cards import ARMY, BUILDER_CAMP, HELPING_CAMP, Card, Effect, Kind, Symbol
from rulespec.forfort.dealing import new_game, new_setup
from rulespec.forfort.editions.reading import load_edition
from rulespec.forfort.editions.stand_in import STAND_IN_EDITION
from rulespec.forfort.game import (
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
from rulespec.forfort.geometry import DUNGEON, Heading, Location
from rulespec.forfort.invariant import check_state
from rulespec.forfort.model import (
    Army,
    DeckCard,
    Edition,
    Options,
    Phase,
    Player,
    PowersBoard,
    Setup,
    State,
)
from rulespec.forfort.moves import (
    Build,
    Camp,
    Discard,
    Drawbridge,
    Invade,
    Mason,
    Move,
    Power,
    Ram,
    Repel,
    Siege,
    Trebuchet,
    TrebuchetPower,
    Use,
)
from rulespec.forfort.notation.moves import read_card, read_move
from rulespec.forfort.rules.scoring import Outcome, Points
from rulespec.forfort.rules.secrets import PublicPlayer, View

__all__ = [
    "ARMY",
    "BUILDER_CAMP",
    "DUNGEON",
    "HELPING_CAMP",
    "STAND_IN_EDITION",
    "Army",
    "Build",
    "Camp",
    "Card",
    "DeckCard",
    "Discard",
    "Drawbridge",
    "Edition",
    "Effect",
    "Heading",
    "IllegalMove",
    "Invade",
    "Kind",
    "Location",
    "Mason",
    "Move",
    "Options",
    "Outcome",
    "Phase",
    "Player",
    "Points",
    "Power",
    "PowersBoard",
    "PublicPlayer",
    "Ram",
    "Repel",
    "Setup",
    "Siege",
    "State",
    "Symbol",
    "Trebuchet",
    "TrebuchetPower",
    "Use",
    "View",
    "apply",
    "broken_rules",
    "check_state",
    "describe",
    "is_legal",
    "legal_moves",
    "load_edition",
    "new_game",
    "new_setup",
    "outcome",
    "read_card",
    "read_move",
    "sample_state",
    "start",
    "to_move",
    "view",
]
