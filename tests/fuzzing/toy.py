"""A game for one player, so small that every position can be listed.

The player draws a card from either end of a pile, then lays it down for its points or drops it.
"""

from typing import Annotated

from attrs import evolve, frozen

from rulespec.core.shapes import Between, fits

Card = Annotated[int, Between(0, 1)]
Pile = Annotated[tuple[Card, ...], Between(0, 3)]


@frozen
class Setup:
    pile: Pile


@frozen
class State:
    pile: Pile
    held: Card | None
    score: Annotated[int, Between(0, 2)]


@frozen
class Draw:
    from_top: bool


@frozen
class Lay:
    pass


@frozen
class Drop:
    pass


Move = Draw | Lay | Drop

DRAWS_FROM_BOTTOM = True


def is_setup(setup: Setup) -> bool:
    return len(setup.pile) >= 2 and setup.pile[0] == 1 and sum(setup.pile) <= 2


def deal(setup: Setup) -> State:
    return State(setup.pile, None, 0)


def may_drop(state: State) -> bool:
    return state.held is not None


def never(state: State) -> bool:
    """A house rule, to put in the place of `may_drop`."""
    return False


def is_legal(state: State, move: Move) -> bool:
    if isinstance(move, Draw):
        return state.held is None and len(state.pile) > 0 and (move.from_top or DRAWS_FROM_BOTTOM)
    return may_drop(state) if isinstance(move, Drop) else state.held is not None


def apply(state: State, move: Move) -> State:
    if isinstance(move, Draw):
        if move.from_top:
            return evolve(state, pile=state.pile[1:], held=state.pile[0])
        return evolve(state, pile=state.pile[:-1], held=state.pile[-1])
    return evolve(state, held=None, score=state.score + (state.held if move == Lay() else 0))


def well_formed(state: State) -> bool:
    """There are at most two points in the game."""
    return fits(state, State) and sum(state.pile) + (state.held or 0) + state.score <= 2
