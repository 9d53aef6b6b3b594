"""Exactly which set-ups the rules accept, and what they deal."""

from typing import Annotated

from rulespec.core.bounds import Between
from rulespec.forfort import ARMY, Card, DeckCard, Phase, Player, Setup, State
from rulespec.forfort.geometry import Arrows
from rulespec.forfort.model import Deck
from rulespec.forfort.rules.setup import against_setup, deal, is_deck, is_player_count, turned
from rulespec.verify import theorem

from .vocabulary import ANGLE_WALLS, RING, STRAIGHT_WALLS

AnyCards = Annotated[tuple[DeckCard, ...], Between(0, 40)]


def makes_a_deck(cards: AnyCards) -> bool:
    walls = STRAIGHT_WALLS + ANGLE_WALLS
    has_nothing_else = all(each.card == ARMY or each.card.kind in walls for each in cards)
    armies = sum(each.card == ARMY for each in cards)
    return 8 <= len(cards) <= 32 and has_nothing_else and armies <= 4


def two_to_four_players(players: int) -> bool:
    """A number of players is accepted exactly when it is 2, 3 or 4."""
    return is_player_count(players) == (players in (2, 3, 4))


def eight_to_thirty_two_cards(cards: AnyCards) -> bool:
    """Up to 40 cards are accepted as a deck exactly when they are 8 to 32 such cards."""
    return is_deck(cards) == makes_a_deck(cards)


@theorem("forfort.set-up-exactly", also=(two_to_four_players, eight_to_thirty_two_cards))
def set_up_exactly(setup: Setup) -> bool:
    """The rules accept 2 to 4 shuffles of 8 to 32 cards exactly when each holds only walls and at
    most 4 Armies.
    """
    are_decks = all(makes_a_deck(each) for each in setup.shuffles)
    return (not against_setup(setup)) == (len(setup.shuffles) in (2, 3, 4) and are_decks)


@theorem("forfort.quarter-turns-exactly")
def quarter_turns_exactly(arrows: Arrows, quarter_turns: Annotated[int, Between(0, 3)]) -> bool:
    """Each quarter turn of a card moves every one of its arrows two locations clockwise, and adds
    none. They are then listed clockwise from N.
    """
    came_from = RING
    for _ in range(quarter_turns):
        came_from = came_from[-2:] + came_from[:-2]
    expected = tuple(at for at, origin in zip(RING, came_from) if origin in arrows)
    return turned(arrows, quarter_turns) == expected


def is_dealt(player: Player, shuffle: Deck, card: Card) -> bool:
    return (
        player.hand.count(card) == sum(each.card == card for each in shuffle[:3])
        and player.dungeon == shuffle[3:]
        and player.reserve == 3
        and player.fort == ((), (), (), (), (), (), (), ())
        and not player.discards
        and not player.armies
    )


@theorem("forfort.deal-exactly")
def deal_exactly(setup: Setup, card: Card) -> bool:
    """Each player is dealt the top 3 cards of their shuffle as a hand, the rest in order as a
    dungeon, 3 helping camps in reserve, and nothing else. The options and the edition are the
    set-up's, no power waits, and P1 is to place a builder camp.
    """
    dealt = deal(setup)
    start = State(
        options=setup.options,
        edition=setup.edition,
        players=dealt.players,
        phase=Phase.CAMPS,
        turn=0,
        last_turn=False,
        waiting=(0, 0, 0, 0, 0),
    )
    return (
        dealt == start
        and len(dealt.players) == len(setup.shuffles)
        and all(
            is_dealt(each, shuffle, card) for each, shuffle in zip(dealt.players, setup.shuffles)
        )
    )
