"""A player's cards add up to what came out of the box."""

from rulespec.forfort import Army, State
from rulespec.forfort.invariant import cards_on_table, has_camp_to_place
from rulespec.verify import invariant, lemma

from .steps import a_march, a_step


def same_number_of_cards(position: State, after: State) -> bool:
    return all(
        cards_on_table(now) == cards_on_table(was)
        for was, now in zip(position.players, after.players)
    )


@lemma("forfort.a-step-loses-no-card", a_step)
def a_step_loses_no_card(position: State, army: Army, after: State) -> bool:
    """One Army's step leaves each player with as many cards as before."""
    return same_number_of_cards(position, after)


@lemma("forfort.a-march-loses-no-card", a_march, using=(a_step_loses_no_card,))
def a_march_loses_no_card(position: State, after: State) -> bool:
    """So does a whole march."""
    return same_number_of_cards(position, after)


@invariant("forfort.cards-add-up", using=(a_march_loses_no_card,), split=("move", "move.aim"))
def cards_add_up(state: State) -> bool:
    """A player always has as many cards as the edition's deck and four camps, counting hand,
    dungeon, fort, discards, reserve and Armies abroad.
    """
    return all(
        cards_on_table(player) + has_camp_to_place(state, seat) == len(state.edition.deck) + 4
        for seat, player in enumerate(state.players)
    )
