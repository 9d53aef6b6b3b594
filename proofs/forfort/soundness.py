"""The game keeps its shape and its cards."""

from rulespec.forfort import Army, Card, Move, Phase, Setup, State
from rulespec.forfort.invariant import cards_of, has_their_cards, is_sound, well_formed
from rulespec.forfort.model import Seat, active
from rulespec.forfort.rules.armies import march_army
from rulespec.forfort.rules.setup import deal, faces
from rulespec.verify import assume, invariant, theorem
from rulespec.verify.claims import lemma

from . import is_setup


def can_march(position: State, army: Army) -> bool:
    return is_sound(position) and position.phase == Phase.TURNS and army in active(position).armies


@lemma("forfort.a-step-keeps-the-position-sound", of=march_army)
def a_step_keeps_the_position_sound(position: State, army: Army) -> bool:
    """One Army's step keeps every size within its bound, and leaves the other Armies be."""
    assume(can_march(position, army))
    after = march_army(position, army)
    others = tuple(other for other in active(position).armies if other != army)
    return is_sound(after) and all(other in active(after).armies for other in others)


STEPS = (a_step_keeps_the_position_sound,)


@invariant("forfort.well-formed", using=STEPS, split=("move",), headline=True)
def is_well_formed(state: State) -> bool:
    """Every position is well formed: all sizes are within the model's bounds, the player to move
    is not out, Armies stand apart in enemy forts, and powers wait only in the middle of a turn.
    """
    return well_formed(state)


@lemma("forfort.a-step-conserves-cards", of=march_army)
def a_step_conserves_cards(position: State, army: Army, seat: Seat, card: Card) -> bool:
    """One Army's step changes nobody's count of any card."""
    assume(can_march(position, army) and seat < len(position.players))
    return cards_of(march_army(position, army), seat, card) == cards_of(position, seat, card)


def the_deal_gives_the_deck(setup: Setup, seat: Seat, card: Card) -> bool:
    """After the deal that count is the edition's, or the number of camps."""
    assume(is_setup(setup) and seat < len(setup.shuffles))
    assume(faces(setup.shuffles[seat]).count(card) == faces(setup.edition.deck).count(card))
    return has_their_cards(deal(setup), seat, card)


@theorem(
    "forfort.cards-are-conserved",
    also=(the_deal_gives_the_deck,),
    using=(*STEPS, a_step_conserves_cards),
    split=("move",),
)
def cards_are_conserved(before: State, move: Move, after: State, seat: Seat, card: Card) -> bool:
    """No move changes how many of any card a player has, counting hand, dungeon, fort, discards,
    reserve and Armies abroad.
    """
    assume(seat < len(before.players))
    return cards_of(after, seat, card) == cards_of(before, seat, card)


@theorem("forfort.dungeons-and-reserves-never-grow", using=STEPS)
def nothing_grows(before: State, move: Move, after: State) -> bool:
    """No move adds a card to a dungeon or a camp to a reserve."""
    return all(
        len(now.dungeon) <= len(was.dungeon) and now.reserve <= was.reserve
        for was, now in zip(before.players, after.players)
    )
