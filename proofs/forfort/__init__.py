"""The theorems about Forfort. Cards, arrows and the powers board are unknowns in every proof."""

from rulespec.forfort import Setup, apply, is_legal
from rulespec.forfort.rules.setup import against_setup, deal
from rulespec.verify.claims import Basis


def is_setup(setup: Setup) -> bool:
    return not against_setup(setup)


BASIS = Basis(
    is_setup=is_setup,
    deal=deal,
    is_legal=is_legal,
    apply=apply,
    split=("state.players", "setup.shuffles"),
)
