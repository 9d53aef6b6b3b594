"""A game for one player, so small that every position can be listed.

The player draws a card from either end of a pile, then lays it down for its points or drops it.
"""

from typing import Annotated

from rulespec.authoring import (
    RULED,
    Between,
    Objections,
    Outcome,
    Rules,
    define_game,
    evolve,
    frozen,
    need,
    rule,
)
from rulespec.core.bounds import fits

Card = Annotated[int, Between(0, 1)]
Seat = Annotated[int, Between(0, 0)]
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
    seat: Seat = 0


@frozen
class Lay:
    seat: Seat = 0


@frozen
class Drop:
    seat: Seat = 0


Move = Draw | Lay | Drop

DRAWS_FROM_BOTTOM = True


@rule("toy.pile", RULED, "The pile", "It starts with a point.", refusal="a wrong pile")
def is_setup(setup: Setup) -> bool:
    return len(setup.pile) >= 2 and setup.pile[0] == 1 and sum(setup.pile) <= 2


def deal(setup: Setup) -> State:
    return State(setup.pile, None, 0)


def may_drop(state: State) -> bool:
    return state.held is not None


def never(state: State) -> bool:
    """A house rule, to put in the place of `may_drop`."""
    return False


@rule("toy.turn", RULED, "A turn", "Draw, then lay or drop.", refusal="not now")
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


def against_setup(setup: Setup) -> Objections:
    return need(is_setup, setup)


def objections(state: State, move: Move) -> Objections:
    return need(is_legal, state, move)


def to_move(state: State) -> tuple[int, ...]:
    return (0,) if state.pile or state.held is not None else ()


def outcome(state: State) -> Outcome | None:
    return None if to_move(state) else Outcome((0,), (state.score,))


def declare():
    rules = Rules(
        deal=deal,
        to_move=to_move,
        objections=objections,
        resolve=apply,
        outcome=outcome,
        against_setup=against_setup,
        invariant=well_formed,
    )
    return define_game(name="toy", title="Toy", players=1, rules=rules)
