"""Armies: invading, repelling and marching."""

from rulespec.core.frozen import evolve
from rulespec.core.rules import INFERRED, PRINTED, RULED, Objections, need, rule
from rulespec.core.tuples import replaced, without
from rulespec.forfort.cards import ARMY
from rulespec.forfort.geometry import Heading, Location, ahead
from rulespec.forfort.model import Army, State, active, with_player
from rulespec.forfort.moves import Invade, Repel
from rulespec.forfort.rules.fort import (
    add_discards,
    army_owner,
    destroy_stack,
    has_watchtower,
    is_empty,
    is_enemy,
    spend,
    take_from_hand,
)


@rule(
    "forfort.army-enters-empty",
    PRINTED,
    "An Army enters on an empty location",
    "An invading Army needs a location with no card and no other Army on it.",
    refusal="an Army can only enter on an empty location",
)
def can_enter(state: State, enemy: int, location: Location) -> bool:
    return is_empty(state, enemy, location)


@rule(
    "forfort.army-heading",
    RULED,
    "An Army walks along one edge",
    "An Army's heading is north, east, south or west, and must point at a neighbouring location. "
    "It never turns a corner or crosses the dungeon.",
    refusal="an Army's heading must point at a neighbouring location",
)
def points_along_an_edge(location: Location, heading: Heading) -> bool:
    return ahead(location, heading) is not None


def against_invading(state: State, enemy: int, location: Location, heading: Heading) -> Objections:
    against_entry = need(is_enemy, state, enemy) or need(can_enter, state, enemy, location)
    return against_entry + need(points_along_an_edge, location, heading)


@rule(
    "forfort.invade",
    PRINTED,
    "Invading",
    "As your action, put an Army from your hand into an enemy's fort and choose which way it "
    "faces.",
)
@rule(
    "forfort.army-waits-a-turn",
    INFERRED,
    "An Army does not step as it enters",
    "An Army destroys nothing on the turn it enters. Its first step comes at the start of its "
    "owner's next turn.",
)
@rule(
    "forfort.out-fort-invaded",
    RULED,
    "Invading a player who is out",
    "Armies may enter the fort of a player who is out, just like any other.",
)
def invade(state: State, move: Invade) -> State:
    state = take_from_hand(state, ARMY)
    player = active(state)
    army = Army(move.enemy, move.location, move.heading)
    return with_player(state, state.turn, evolve(player, armies=player.armies + (army,)))


@rule(
    "forfort.repel-needs-invader",
    PRINTED,
    "Repel an Army in your own fort",
    "You can only repel an Army that stands in your own fort.",
    refusal="no enemy Army stands on that location of the player's fort",
)
def is_invaded(state: State, location: Location) -> bool:
    return army_owner(state, state.turn, location) is not None


def discard_army(state: State, owner: int, army: Army) -> State:
    player = state.players[owner]
    player = evolve(player, armies=without(player.armies, army))
    return with_player(state, owner, add_discards(player, (ARMY,)))


@rule(
    "forfort.repel",
    PRINTED,
    "Repelling an Army",
    "Give up one of the Armies you hold, and one enemy Army in your fort is discarded with it.",
)
@rule(
    "forfort.repel-is-an-action",
    RULED,
    "Repelling takes your turn",
    "We count repelling as a fifth action: you repel on your own turn, as your one action. It is "
    "not a reaction to an enemy's move.",
)
def repel(state: State, move: Repel) -> State:
    after = state
    for owner, player in enumerate(state.players):
        for army in player.armies:
            if army.fort == state.turn and army.location == move.location:
                after = discard_army(state, owner, army)
    return spend(after, ARMY)


@rule(
    "forfort.army-leaves-at-end",
    PRINTED,
    "An Army at the end of its path",
    "An Army that has no location left in front of it is discarded instead of stepping.",
)
def next_location(army: Army) -> Location | None:
    return ahead(army.location, army.heading)


@rule(
    "forfort.watchtower-stops-army",
    PRINTED,
    "A watchtower stops an Army",
    "An Army with a watchtower in front of it is discarded instead of stepping, and the wall is "
    "unharmed.",
)
def faces_watchtower(state: State, army: Army, location: Location) -> bool:
    return has_watchtower(state.players[army.fort].fort[location])


@rule(
    "forfort.army-blocks-army",
    RULED,
    "An Army stops an Army",
    "An Army with another Army in front of it, anyone's, is discarded instead of stepping. The "
    "one in front stays.",
)
def faces_army(state: State, army: Army, location: Location) -> bool:
    return army_owner(state, army.fort, location) is not None


@rule(
    "forfort.march",
    PRINTED,
    "An Army marches",
    "At the start of your turn each of your Armies steps one location the way it faces, and "
    "destroys the cards there.",
)
def step_army(state: State, army: Army, location: Location) -> State:
    state = destroy_stack(state, army.fort, location)
    player = active(state)
    armies = replaced(player.armies, player.armies.index(army), evolve(army, location=location))
    return with_player(state, state.turn, evolve(player, armies=armies))


@rule(
    "forfort.judged-at-the-step",
    INFERRED,
    "An Army's way is judged as it steps",
    "Whether an Army is stopped depends on what is in front of it at the moment it would step. "
    "Until then it stays, so the defender has time to put a watchtower in its way.",
)
def march_army(state: State, army: Army) -> State:
    location = next_location(army)
    if (
        location is None
        or faces_watchtower(state, army, location)
        or faces_army(state, army, location)
    ):
        return discard_army(state, state.turn, army)
    return step_army(state, army, location)


@rule(
    "forfort.march-order",
    RULED,
    "Armies march oldest first",
    "If you have several Armies out, they march one at a time in the order they entered.",
)
def march(state: State) -> State:
    for army in active(state).armies:
        state = march_army(state, army)
    return state
