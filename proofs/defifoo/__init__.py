"""The theorems about Défifoo Orange."""

from rulespec.defifoo import Setup
from rulespec.defifoo.rules.setup import against_setup


def is_setup(setup: Setup) -> bool:
    return not against_setup(setup)
