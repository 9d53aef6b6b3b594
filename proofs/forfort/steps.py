"""What a march does. Theorems about whole moves are composed from these."""

from attrs import evolve

from rulespec.forfort import Army, Card, Phase, State
from rulespec.forfort.invariant import cards_of, is_sound
from rulespec.forfort.model import Seat, active
from rulespec.forfort.rules.armies import march, march_army
from rulespec.verify import assume
from rulespec.verify.claims import Step, contract, lemma


def can_march(position: State) -> bool:
    return is_sound(position) and position.phase == Phase.TURNS


def what_a_march_changes(position: State, new: State) -> State:
    players = tuple(
        evolve(was, fort=now.fort, discards=now.discards, armies=now.armies)
        for was, now in zip(position.players, new.players)
    )
    return evolve(position, players=players)


def can_step(position: State, army: Army) -> bool:
    return can_march(position) and army in active(position).armies


def what_a_step_changes(position: State, army: Army, new: State) -> State:
    return what_a_march_changes(position, new)


@contract(
    "forfort.a-step", Step(march_army, can_step, what_a_step_changes), split=("position.turn",)
)
def a_step(position: State, army: Army, after: State) -> bool:
    """One Army's step keeps Armies apart and sizes within their bounds, and leaves its owner's
    other Armies where they stand.
    """
    others = tuple(other for other in active(position).armies if other != army)
    return is_sound(after) and all(other in active(after).armies for other in others)


@contract("forfort.a-march", Step(march, can_march, what_a_march_changes), using=(a_step,))
def a_march(position: State, after: State) -> bool:
    """A march changes only forts, discard piles and Armies, and keeps Armies apart and sizes
    within their bounds.
    """
    return is_sound(after)


def same_cards(position: State, after: State, seat: Seat, card: Card) -> bool:
    assume(seat < len(position.players))
    return cards_of(after, seat, card) == cards_of(position, seat, card)


@lemma("forfort.a-step-conserves-cards", a_step)
def a_step_conserves_cards(
    position: State, army: Army, after: State, seat: Seat, card: Card
) -> bool:
    """One Army's step changes nobody's count of any card."""
    return same_cards(position, after, seat, card)


@lemma("forfort.a-march-conserves-cards", a_march, using=(a_step_conserves_cards,))
def a_march_conserves_cards(position: State, after: State, seat: Seat, card: Card) -> bool:
    """Nor does a whole march."""
    return same_cards(position, after, seat, card)
