"""House rules: replace a rule's function or add a check, and leave the standard game as it is."""

from rulespec.contract.house_rules import HouseRules
from rulespec.house_rules.declaring import add_check, replace_rule, standard_function
from rulespec.house_rules.loading import load_house_rules
from rulespec.house_rules.variants import with_house_rules

__all__ = [
    "HouseRules",
    "add_check",
    "load_house_rules",
    "replace_rule",
    "standard_function",
    "with_house_rules",
]
