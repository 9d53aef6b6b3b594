"""The game keeps its shape and its cards."""

from rulespec.forfort import Card, Move, Setup, State
from rulespec.forfort.invariant import cards_of, has_their_cards, well_formed
from rulespec.forfort.model import Seat
from rulespec.forfort.rules.setup import deal, faces
from rulespec.verify import assume, invariant, theorem

from . import is_setup
from .steps import what_follows, what_follows_conserves_cards


@invariant(
    "forfort.well-formed",
    using=(what_follows,),
    split=("move", "move.aim"),
    headline=True,
)
def is_well_formed(state: State) -> bool:
    """Every position is well formed: all sizes are within the model's bounds, the player to move
    is not out, each player's Armies stand apart in enemy forts, and powers wait only in mid-turn.
    """
    return well_formed(state)


def the_deal_gives_the_deck(setup: Setup, seat: Seat, card: Card) -> bool:
    """After the deal that count is the edition's, or the number of camps."""
    assume(is_setup(setup) and seat < len(setup.shuffles))
    assume(faces(setup.shuffles[seat]).count(card) == faces(setup.edition.deck).count(card))
    return has_their_cards(deal(setup), seat, card)


@theorem(
    "forfort.cards-are-conserved",
    also=(the_deal_gives_the_deck,),
    using=(what_follows_conserves_cards,),
    split=("state.turn", "move", "move.aim"),
)
def cards_are_conserved(before: State, move: Move, after: State, seat: Seat, card: Card) -> bool:
    """No move changes how many of any card a player has, counting hand, dungeon, fort, discards,
    reserve and Armies abroad.
    """
    assume(seat < len(before.players))
    return cards_of(after, seat, card) == cards_of(before, seat, card)


@theorem("forfort.dungeons-and-reserves-never-grow")
def nothing_grows(before: State, move: Move, after: State) -> bool:
    """No move adds a card to a dungeon or a camp to a reserve."""
    return all(
        len(now.dungeon) <= len(was.dungeon) and now.reserve <= was.reserve
        for was, now in zip(before.players, after.players)
    )
