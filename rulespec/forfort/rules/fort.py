"""Locations, stacks, and where cards go when they leave them."""

from rulespec.core.frozen import evolve
from rulespec.core.rules import INFERRED, PRINTED, RULED, rule
from rulespec.core.tuples import replaced, without
from rulespec.forfort.cards import PROTECTED, WALLS, Card, in_order
from rulespec.forfort.geometry import Location
from rulespec.forfort.model import Player, Stack, State, active, with_player


@rule(
    "forfort.fort",
    PRINTED,
    "The fort",
    "A fort is eight locations in a ring around the dungeon. Cards can be stacked on a location "
    "without limit, and only the top one is active: a covered symbol, camp or watchtower does "
    "nothing.",
)
def top_card(stack: Stack) -> Card | None:
    return stack[0] if stack else None


def is_fortified(stack: Stack) -> bool:
    top = top_card(stack)
    return top is not None and top.kind in WALLS


def has_watchtower(stack: Stack) -> bool:
    top = top_card(stack)
    return top is not None and top.kind in PROTECTED


def army_owner(state: State, fort: int, location: Location) -> int | None:
    """Whose Army stands on this location of this seat's fort, if any does."""
    for seat, player in enumerate(state.players):
        for army in player.armies:
            if army.fort == fort and army.location == location:
                return seat
    return None


def is_empty(state: State, fort: int, location: Location) -> bool:
    return not state.players[fort].fort[location] and army_owner(state, fort, location) is None


@rule(
    "forfort.anyone-may-attack",
    RULED,
    "Anyone may attack anyone",
    "Every other player is your enemy, wherever they sit. You can never attack or invade your "
    "own fort.",
    refusal="an attack must be aimed at another player in this game",
)
@rule(
    "forfort.out-fort-attacked",
    PRINTED,
    "The fort of a player who is out",
    "A player's fort stays on the table after they are out, and can still be attacked.",
)
def is_enemy(state: State, seat: int) -> bool:
    return 0 <= seat < len(state.players) and seat != state.turn


def lay(state: State, card: Card, location: Location) -> State:
    """Put a card on top of a location of the active player's fort."""
    player = active(state)
    fort = replaced(player.fort, location, (card,) + player.fort[location])
    return with_player(state, state.turn, evolve(player, fort=fort))


def let_go(player: Player, card: Card) -> Player:
    return evolve(player, hand=without(player.hand, card))


def take_from_hand(state: State, card: Card) -> State:
    return with_player(state, state.turn, let_go(active(state), card))


@rule(
    "forfort.discard-piles",
    INFERRED,
    "Cards go to their owner's pile",
    "A card that is destroyed or discarded goes to the discard pile of the player who owns it, "
    "whoever caused it. That holds for camps and Armies too.",
)
def add_discards(player: Player, cards: tuple[Card, ...]) -> Player:
    return evolve(player, discards=in_order(player.discards + cards))


def spend(state: State, card: Card) -> State:
    return with_player(state, state.turn, add_discards(let_go(active(state), card), (card,)))


def destroy_stack(state: State, seat: int, location: Location) -> State:
    owner = state.players[seat]
    razed = evolve(owner, fort=replaced(owner.fort, location, ()))
    return with_player(state, seat, add_discards(razed, owner.fort[location]))


def destroy_top_card(state: State, seat: int, location: Location) -> State:
    owner = state.players[seat]
    stack = owner.fort[location]
    lowered = evolve(owner, fort=replaced(owner.fort, location, stack[1:]))
    return with_player(state, seat, add_discards(lowered, stack[:1]))
