"""Which set-ups are accepted, and the position that they deal."""

from typing import Annotated

from rulespec.core.bounds import Between
from rulespec.defifoo import Continent, Options, Player, Setup, State
from rulespec.defifoo.rules.setup import against_setup, deal
from rulespec.verify import theorem

from .vocabulary import CARDS, COPIES, is_in_order

DECK = tuple(card for card, copies in COPIES for _ in range(copies))
SEATS, DECKS = tuple(range(8)), (DECK,) * 8
EMPTY_BOARD = ((),) * 56


def the_sizes_are_checked(players: Annotated[int, Between(0, 8)], has_a_continent: bool) -> bool:
    """Of 0 to 8 players only 2 to 6 are accepted, and a table with no continent never is."""
    setup = Setup(
        Options(), (Continent.A,) if has_a_continent else (), SEATS[:players], DECKS[:players]
    )
    return (not against_setup(setup)) == (2 <= players <= 6 and has_a_continent)


@theorem("defifoo.set-up-exactly", also=(the_sizes_are_checked,))
def set_up_exactly(setup: Setup) -> bool:
    """A set-up is accepted exactly when it has 2 to 6 players, each with 7 straw, 5 wood, 3 stone,
    1 fire and 1 lightning, an order of age that names each of them once, and one or more different
    continents in alphabetical order.
    """
    players, table = len(setup.shuffles), setup.continents
    return (not against_setup(setup)) == (
        2 <= players <= 6
        and all(deck.count(card) == copies for deck in setup.shuffles for card, copies in COPIES)
        and len(setup.youngest_first) == players
        and all(setup.youngest_first.count(seat) == 1 for seat in range(players))
        and len(table) > 0
        and all(continent < following for continent, following in zip(table, table[1:]))
    )


@theorem("defifoo.deal-exactly")
def deal_exactly(setup: Setup) -> bool:
    """A game starts in round 1 with the set-up's options, continents and ages, and all 56 spaces
    free. Each player has the top five cards of their shuffle as a sorted hand and the rest, in
    order, as a pile, with nothing face down or set aside.
    """
    start = deal(setup)
    hands = tuple(player.hand for player in start.players)
    players = tuple(
        Player(hand, shuffle[5:], None, (0, 0, 0, 0, 0))
        for hand, shuffle in zip(hands, setup.shuffles)
    )
    are_the_top_five = len(hands) == len(setup.shuffles) and all(
        is_in_order(hand) and all(hand.count(card) == shuffle[:5].count(card) for card in CARDS)
        for hand, shuffle in zip(hands, setup.shuffles)
    )
    expected = State(setup.options, setup.continents, setup.youngest_first, 1, players, EMPTY_BOARD)
    return are_the_top_five and start == expected
