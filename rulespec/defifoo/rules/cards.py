"""What each card does when it is turned up: one transition for each kind."""

from rulespec.core.frozen import evolve
from rulespec.core.rules import INFERRED, PRINTED, rule
from rulespec.core.tuples import counted, replaced
from rulespec.defifoo.model import Card, Revealed, Space, State


def lay(state: State, seat: int, card: Card, space: Space) -> State:
    stack = (Revealed(seat, card),) + state.board[space]
    return evolve(state, board=replaced(state.board, space, stack))


def set_aside(state: State, owner: int, card: Card) -> State:
    player = state.players[owner]
    player = evolve(player, aside=counted(player.aside, card, 1))
    return evolve(state, players=replaced(state.players, owner, player))


@rule(
    "defifoo.straw",
    PRINTED,
    "Straw builds a house",
    "A straw card that is turned up becomes its owner's house on that space.",
)
def play_straw(state: State, seat: int, space: Space) -> State:
    return lay(state, seat, Card.STRAW, space)


@rule(
    "defifoo.wood",
    PRINTED,
    "Wood builds a house",
    "A wood card that is turned up becomes its owner's house, on top of any straw that was there.",
)
def play_wood(state: State, seat: int, space: Space) -> State:
    return lay(state, seat, Card.WOOD, space)


@rule(
    "defifoo.stone",
    PRINTED,
    "Stone builds a house",
    "A stone card that is turned up becomes its owner's house, on top of any straw or wood that "
    "was there.",
)
def play_stone(state: State, seat: int, space: Space) -> State:
    return lay(state, seat, Card.STONE, space)


@rule(
    "defifoo.fire",
    PRINTED,
    "Fire burns a house",
    "A fire that is turned up on a straw or wood house burns it, and the space stays burnt until "
    "lightning clears it.",
)
@rule(
    "defifoo.cards-stay-under-fire",
    INFERRED,
    "Burnt cards stay put",
    "The fire and the cards under it remain on the space. Nothing is set aside or handed back.",
)
def play_fire(state: State, seat: int, space: Space) -> State:
    return lay(state, seat, Card.FIRE, space)


@rule(
    "defifoo.lightning",
    PRINTED,
    "Lightning clears a space",
    "Lightning may strike any space: free, burnt or built on, even in stone. Every card there is "
    "set aside, the lightning with them, and the space is free again.",
)
def play_lightning(state: State, seat: int, space: Space) -> State:
    for struck in state.board[space]:
        state = set_aside(state, struck.owner, struck.card)
    state = set_aside(state, seat, Card.LIGHTNING)
    return evolve(state, board=replaced(state.board, space, ()))


def play_card(state: State, seat: int, card: Card, space: Space) -> State:
    match card:
        case Card.STRAW:
            return play_straw(state, seat, space)
        case Card.WOOD:
            return play_wood(state, seat, space)
        case Card.STONE:
            return play_stone(state, seat, space)
        case Card.FIRE:
            return play_fire(state, seat, space)
        case Card.LIGHTNING:
            return play_lightning(state, seat, space)
