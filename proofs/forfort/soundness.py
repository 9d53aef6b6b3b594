"""The game keeps its shape and its cards."""

from rulespec.forfort import Card, Move, Phase, Setup, State
from rulespec.forfort.invariant import cards_of, has_their_cards, well_formed
from rulespec.forfort.model import Seat, active
from rulespec.forfort.rules.setup import deal, faces
from rulespec.verify import assume, invariant, theorem

from . import is_setup
from .steps import what_follows, what_follows_conserves_cards


def the_player_to_move_can_draw(state: State) -> bool:
    """So until the game is over the player to move has a card in their dungeon, and while a power
    waits they have room for it in their hand.
    """
    player = active(state)
    is_mid_turn = state.phase == Phase.TURNS and len(player.hand) < 3
    has_a_card = state.phase == Phase.OVER or len(player.dungeon) > 0
    return has_a_card and (is_mid_turn or not any(state.waiting))


@invariant(
    "forfort.well-formed",
    also=(the_player_to_move_can_draw,),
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
