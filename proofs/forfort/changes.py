"""How a theorem says what a move changes, and that it changes nothing else."""

from typing import Any

from attrs import evolve, frozen

from rulespec.forfort import (
    ARMY,
    Army,
    Card,
    Drawbridge,
    Effect,
    Location,
    Mason,
    Move,
    Player,
    Power,
    State,
    Use,
    is_legal,
)
from rulespec.forfort.geometry import Target
from rulespec.forfort.model import Armies
from rulespec.forfort.rules.turns import act

from .vocabulary import EFFECTS, RING


@frozen
class Loss:
    """What an enemy loses. All of it goes to that enemy's own discard pile."""

    enemy: int | None = None
    whole_stack: Target | None = None
    top_card: Target | None = None
    dungeon_cards: int = 0
    """From the top, as far as the dungeon has them."""
    army: Army | None = None


@frozen
class Change:
    """What happens to the cards of the player to move, and to an enemy's."""

    from_hand: tuple[Card, ...] = ()
    from_discards: tuple[Card, ...] = ()
    from_reserve: int = 0
    to_discards: tuple[Card, ...] = ()
    to_fort: tuple[Card, Location] | None = None
    """This card goes on top of this location."""
    armies: Armies | None = None
    """The player's Armies afterwards, if they change."""
    power_played: Effect | None = None
    powers_triggered: tuple[int, ...] = (0, 0, 0, 0, 0)
    loss: Loss = Loss()


def is_exactly(state: State, move: Move, card: Card, allowed: bool, change: Change) -> bool:
    """The move is legal just when it is `allowed`, and then it makes this change and no other."""
    if not allowed:
        return not is_legal(state, move)
    if not is_legal(state, move):
        return False
    if isinstance(move, (Use, Power)) and not isinstance(move.aim, (Mason, Drawbridge)):
        # Taking each enemy in turn spares z3 comparing one player's stacks with another's.
        aim: Any = move.aim
        for seat in range(len(state.players)):
            if seat == aim.enemy:
                same = evolve(move, aim=evolve(aim, enemy=seat))
                return differs_by(state, act(state, same), change, card)
        return False
    return differs_by(state, act(state, move), change, card)


def differs_by(before: State, after: State, change: Change, card: Card) -> bool:
    """The order of a hand or a discard pile means nothing, so those are compared by how many they
    have of `card`. A theorem takes it as a parameter, and so speaks of every card.
    """
    waiting = tuple(
        count + more - (effect == change.power_played)
        for effect, count, more in zip(EFFECTS, before.waiting, change.powers_triggered)
    )
    return (
        after == evolve(before, players=after.players, waiting=waiting)
        and len(after.players) == len(before.players)
        and all(
            has_played(was, now, change, card)
            if seat == before.turn
            else has_lost(was, now, change.loss if seat == change.loss.enemy else Loss(), card)
            for seat, (was, now) in enumerate(zip(before.players, after.players))
        )
    )


def has_played(was: Player, now: Player, change: Change, card: Card) -> bool:
    fort = was.fort
    if change.to_fort is not None:
        laid, place = change.to_fort
        fort = tuple((laid,) + stack if at == place else stack for at, stack in zip(RING, fort))
    discarded = change.to_discards.count(card) - change.from_discards.count(card)
    return (
        now.hand.count(card) == was.hand.count(card) - change.from_hand.count(card)
        and now.dungeon == was.dungeon
        and now.fort == fort
        and now.discards.count(card) == was.discards.count(card) + discarded
        and now.reserve == was.reserve - change.from_reserve
        and now.armies == (was.armies if change.armies is None else change.armies)
    )


def has_lost(was: Player, now: Player, loss: Loss, card: Card) -> bool:
    fort = tuple(
        () if at == loss.whole_stack else stack[1:] if at == loss.top_card else stack
        for at, stack in zip(RING, was.fort)
    )
    armies = tuple(army for army in was.armies if army != loss.army)
    destroyed = (
        sum(old.count(card) - new.count(card) for old, new in zip(was.fort, fort))
        + sum(each.card == card for each in was.dungeon[: loss.dungeon_cards])
        + (card == ARMY and loss.army is not None)
    )
    return (
        now.hand == was.hand
        and now.dungeon == was.dungeon[loss.dungeon_cards :]
        and now.fort == fort
        and now.discards.count(card) == was.discards.count(card) + destroyed
        and now.reserve == was.reserve
        and now.armies == armies
    )
