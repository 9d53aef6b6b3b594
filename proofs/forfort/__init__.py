"""The theorems about Forfort. Cards, arrows and the powers board are unknowns in every proof."""

from rulespec.forfort import Setup
from rulespec.forfort.rules.setup import against_setup


def is_setup(setup: Setup) -> bool:
    return not against_setup(setup)
