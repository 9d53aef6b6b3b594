"""A game that declares nothing optional, with a field of every kind that a model may have."""

from enum import STRICT, Enum, Flag, IntEnum, StrEnum, auto
from typing import Annotated, Literal

from rulespec.authoring import (
    PRINTED,
    Between,
    Objections,
    OnePer,
    Outcome,
    Rules,
    TableSize,
    define_game,
    evolve,
    frozen,
    need,
    replaced,
    rule,
)


class Pen(Enum):
    NORTH_SIDE = auto()
    SOUTH_SIDE = auto()


class Size(IntEnum):
    SMALL, LARGE = 1, 5


class Food(StrEnum):
    HAY, FISH = auto(), auto()


class Care(Flag, boundary=STRICT):
    FED, WASHED = auto(), auto()


Seat = Annotated[int, Between(0, 2)]
Players = Annotated[int, TableSize(2, 3)]


@frozen
class Goat:
    size: Size


@frozen
class SeaLion:
    eats: Food | None


@frozen
class Egg:
    pass


@frozen
class House:
    seat: Seat
    pen: Pen
    animal: Goat | SeaLion | Egg


@frozen
class Tend:
    seat: Seat
    animal: Literal[1, 2] | Pen | None
    care: Care


Move = House | Tend


@frozen
class Setup:
    players: Players
    open: bool


@frozen
class State:
    players: Players
    open: bool
    turns: Annotated[int, Between(0, 4)]
    pens: Annotated[tuple[Goat | SeaLion | Egg | None, ...], OnePer(Pen)]
    history: Annotated[tuple[Move, ...], Between(0, 4)]
    sign: str
    mood: Literal["calm", 0, True]
    tally: Annotated[int, Between(0, 9)] | Annotated[tuple[Food, ...], Between(0, 1)]


def deal(setup: Setup) -> State:
    return State(setup.players, setup.open, 0, (None, None), (), 'Zoé\'s "zoo"', "calm", 0)


def to_move(state: State) -> tuple[int, ...]:
    return (state.turns % state.players,) if state.turns < 4 else ()


@rule("menagerie.turns", PRINTED, "Turns", "There are four turns.", refusal="it is not their turn")
def is_their_turn(state: State, seat: int) -> bool:
    return seat in to_move(state)


@rule("menagerie.room", PRINTED, "Room", "A pen holds one animal.", refusal="the pen is taken")
def has_room(state: State, pen: Pen) -> bool:
    return state.pens[pen.value - 1] is None


def objections(state: State, move: Move) -> Objections:
    early = need(is_their_turn, state, move.seat)
    return early or (need(has_room, state, move.pen) if isinstance(move, House) else ())


@rule("menagerie.moving", PRINTED, "Moving", "An animal is housed, or one is tended.")
def resolve(state: State, move: Move) -> State:
    state = evolve(state, turns=state.turns + 1, history=(*state.history, move))
    if isinstance(move, House):
        return evolve(state, pens=replaced(state.pens, move.pen.value - 1, move.animal), mood=0)
    return evolve(state, mood=True, tally=(Food.HAY,))


def outcome(state: State) -> Outcome | None:
    return None if to_move(state) else Outcome((), (0,) * state.players)


GAME = define_game(
    name="menagerie",
    title="Menagerie",
    players=range(2, 4),
    rules=Rules(
        deal=deal, to_move=to_move, objections=objections, resolve=resolve, outcome=outcome
    ),
)
