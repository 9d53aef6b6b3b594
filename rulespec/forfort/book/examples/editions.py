"""The editions that a few examples need. All are invented."""

from attrs import evolve

from rulespec.core.tuples import replaced
from rulespec.forfort.cards import ARMY, Effect
from rulespec.forfort.editions.stand_in import (
    STAND_IN_EDITION,
    stand_in_arrows,
    stand_in_cards,
    stand_in_powers,
)
from rulespec.forfort.model import DeckCard, Edition


def stand_in() -> Edition:
    """The stand-in made afresh, since its rules otherwise run only at import."""
    deck = tuple(DeckCard(card, stand_in_arrows()) for card in stand_in_cards())
    return Edition(STAND_IN_EDITION.name, deck, stand_in_powers())


def five_armies() -> Edition:
    deck = STAND_IN_EDITION.deck + (DeckCard(ARMY, stand_in_arrows()),) * 2
    return evolve(STAND_IN_EDITION, name="stand-in-five-armies", deck=deck)


def double_siege() -> Edition:
    powers = STAND_IN_EDITION.powers
    powers = evolve(powers, times=replaced(powers.times, Effect.SIEGE, 2))
    return evolve(STAND_IN_EDITION, name="stand-in-double-siege", powers=powers)
