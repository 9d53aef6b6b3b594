"""An executable specification of the card games Défifoo Orange and Forfort."""

from rulespec.authoring.drawing import draw_state, draw_view
from rulespec.core.errors import IllegalMove, InvalidInput, RulespecError
from rulespec.core.rules import Rule, Standing
from rulespec.game_files import find_game
from rulespec.games import all_rules, find_rule
from rulespec.records import Record, load_record, read_record, write_record

__all__ = [
    "IllegalMove",
    "InvalidInput",
    "Record",
    "Rule",
    "RulespecError",
    "Standing",
    "all_rules",
    "draw_state",
    "draw_view",
    "find_game",
    "find_rule",
    "load_record",
    "read_record",
    "write_record",
]
