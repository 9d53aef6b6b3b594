"""The theorems about Défifoo Orange."""

from rulespec.defifoo import Setup, apply, is_legal
from rulespec.defifoo.rules.cards import set_aside
from rulespec.defifoo.rules.setup import against_setup, deal
from rulespec.verify.claims import Basis


def is_setup(setup: Setup) -> bool:
    return not against_setup(setup)


BASIS = Basis(
    is_setup=is_setup,
    deal=deal,
    is_legal=is_legal,
    apply=apply,
    split=("state.players", "setup.shuffles", "played"),
    by_case=(set_aside,),
)
