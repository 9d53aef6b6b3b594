"""Exactly when a camp, a wall, an Army or a discard may be played, and what it does.

Each theorem stops where the player's choice ends. `turns.py` says what follows.
"""

from rulespec.forfort import (
    ARMY,
    BUILDER_CAMP,
    Army,
    Build,
    Camp,
    Card,
    Discard,
    Invade,
    Phase,
    Repel,
    State,
)
from rulespec.forfort.model import active
from rulespec.verify import theorem

from .changes import Change, Loss, is_exactly
from .vocabulary import (
    in_front_of,
    is_a_rival,
    is_vacant,
    may_play,
    may_stand,
    powers_triggered,
    stands_on,
)


@theorem("forfort.builder-camp-exactly")
def builder_camp_exactly(state: State, camp: Camp, card: Card) -> bool:
    """A builder camp may be placed exactly while camps are being placed, by the player to move, on
    any location. Placing it puts it there, and changes nothing else.
    """
    allowed = state.phase == Phase.CAMPS and camp.seat == state.turn
    return is_exactly(state, camp, card, allowed, Change(to_fort=(BUILDER_CAMP, camp.location)))


@theorem("forfort.build-exactly")
def build_exactly(state: State, build: Build, card: Card) -> bool:
    """As their action, a player may build exactly a wall that they hold, on a location of its
    shape with no Army, where an arrow points or a camp waives the arrows. The wall goes from the
    hand to the top of that location. Each of its ends that touches the same effect triggers that
    power, as many times as the edition's board says. Building changes nothing else.
    """
    wall, at = build.card, build.location
    allowed = may_play(state, build.seat, wall) and may_stand(state, wall, at)
    change = Change(
        from_hand=(wall,), to_fort=(wall, at), powers_triggered=powers_triggered(state, wall, at)
    )
    return is_exactly(state, build, card, allowed, change)


@theorem("forfort.invade-exactly")
def invade_exactly(state: State, invade: Invade, card: Card) -> bool:
    """As their action, a player who holds an Army may invade exactly a location of another
    player's fort with no card and no Army on it, heading for a neighbouring location. The Army
    leaves the hand and stands there as the player's newest. Invading changes nothing else.
    """
    army = Army(invade.enemy, invade.location, invade.heading)
    allowed = (
        may_play(state, invade.seat, ARMY)
        and is_a_rival(state, army.fort)
        and is_vacant(state, army.fort, army.location)
        and in_front_of(army) is not None
    )
    change = Change(from_hand=(ARMY,), armies=active(state).armies + (army,))
    return is_exactly(state, invade, card, allowed, change)


@theorem("forfort.repel-exactly")
def repel_exactly(state: State, repel: Repel, card: Card) -> bool:
    """As their action, a player who holds an Army may repel exactly where an Army stands in their
    own fort. Both Armies go to their owners' discard piles. Repelling changes nothing else.
    """
    loss = Loss()
    for owner, player in enumerate(state.players):
        for army in player.armies:
            if stands_on(army, state.turn, repel.location):
                loss = Loss(owner, army=army)
    allowed = may_play(state, repel.seat, ARMY) and loss.army is not None
    change = Change(from_hand=(ARMY,), to_discards=(ARMY,), loss=loss)
    return is_exactly(state, repel, card, allowed, change)


@theorem("forfort.discard-exactly")
def discard_exactly(state: State, discard: Discard, card: Card) -> bool:
    """A player may discard exactly when it is time for their action: on their own turn, after the
    camps and before the end, with no power waiting. Any card that they hold may go from the hand
    to their discard pile. Discarding changes nothing else.
    """
    change = Change(from_hand=(discard.card,), to_discards=(discard.card,))
    return is_exactly(state, discard, card, may_play(state, discard.seat, discard.card), change)
