"""A game that z3 finds at every run: a deal, and eight walls in eight turns."""

from typing import Annotated

from attrs import evolve, frozen

from rulespec.core.bounds import Between
from rulespec.core.tuples import replaced
from rulespec.forfort import (
    STAND_IN_EDITION,
    Build,
    Camp,
    DeckCard,
    Discard,
    Edition,
    Location,
    Move,
    Options,
    Phase,
    Setup,
    State,
    apply,
    is_legal,
    outcome,
)
from rulespec.forfort.model import HAND_SIZE, LARGEST_DECK, NO_POWERS, Deck
from rulespec.forfort.rules.setup import deal, turned
from rulespec.verify import assume, witness

from .vocabulary import has_eight_walls

TURNS = 8


@frozen
class Pick:
    """One step of a shuffle: the card to swap into the next place, and how it is turned."""

    index: Annotated[int, Between(0, LARGEST_DECK - 1)]
    quarter_turns: Annotated[int, Between(0, 3)]


@frozen
class Turn:
    slot_in_hand: Annotated[int, Between(0, HAND_SIZE - 1)]
    location: Location


Picks = Annotated[tuple[Pick, ...], Between(HAND_SIZE + TURNS, HAND_SIZE + TURNS)]
Turns = Annotated[tuple[Turn, ...], Between(TURNS, TURNS)]


def shuffled(deck: Deck, picks: Picks) -> Deck:
    for place, pick in enumerate(picks[: len(deck)]):
        assume(place <= pick.index < len(deck))
        picked = deck[pick.index]
        deck = replaced(deck, pick.index, deck[place])
        deck = replaced(
            deck, place, DeckCard(picked.card, turned(picked.arrows, pick.quarter_turns))
        )
    return deck


def play(state: State, move: Move) -> State:
    assume(is_legal(state, move))
    return apply(state, move)


def race(
    edition: Edition | None, picks: Picks, camp: Location, turns: Turns
) -> tuple[Setup, tuple[Move, ...]]:
    """P1 builds at every turn, and P2 discards."""
    edition = edition or STAND_IN_EDITION
    setup = Setup(Options(), edition, (shuffled(edition.deck, picks), edition.deck))
    moves: tuple[Move, ...] = (Camp(0, camp), Camp(1, Location.N))
    state = apply(apply(deal(setup), moves[0]), moves[1])
    for number, turn in enumerate(turns):
        if number > 0:
            state = pinned(state, 1)
            moves += (Discard(1, state.players[1].hand[0]),)
            state = pinned(play(state, moves[-1]), 0)
        moves += (Build(0, state.players[0].hand[turn.slot_in_hand], turn.location),)
        state = play(state, moves[-1])
    assume(is_won_by_a_fort(state))
    return setup, moves


def pinned(state: State, seat: int) -> State:
    """The same state. Saying whose turn it is spares the solver the alternatives."""
    known = evolve(state, phase=Phase.TURNS, turn=seat, last_turn=False, waiting=NO_POWERS)
    assume(known == state)
    return known


def is_won_by_a_fort(state: State) -> bool:
    """A game can end with a player's 8 fortifications, and that player alone wins. z3 finds the
    deal and the moves, with the rival held to discards.
    """
    result = outcome(state)
    return (
        result is not None
        and result.fort_completed
        and has_eight_walls(state.players[state.turn])
        and result.winners == (state.turn,)
    )


fort_win_reachable = witness("forfort.fort-win-reachable", plan=race, headline=True)(
    is_won_by_a_fort
)
