"""Exactly what one Army's step does, and when and in what order Armies march."""

from attrs import evolve

from rulespec.forfort import ARMY, Army, Card, Location, Move, Phase, State
from rulespec.forfort.model import MOST_PLAYERS, Armies, Seat, active
from rulespec.forfort.rules.armies import march_army
from rulespec.forfort.rules.turns import act
from rulespec.verify import assume, lemma, theorem

from .armies import armies_are_spaced
from .changes import Change, Loss, differs_by
from .steps import a_march, a_step, can_step
from .turns import ends_a_turn
from .vocabulary import has_an_army, in_front_of, shows_a_watchtower, stands_on


def way_ahead(position: State, army: Army) -> Location | None:
    """The location in front of it, unless it faces a watchtower or the end of its edge."""
    there = in_front_of(army)
    if there is None or shows_a_watchtower(position.players[army.fort].fort[there]):
        return None
    return there


def is_stopped(position: State, army: Army) -> bool:
    there = way_ahead(position, army)
    return there is None or has_an_army(position, army.fort, there)


@theorem("forfort.army-steps-exactly")
def army_steps_exactly(position: State, army: Army, card: Card) -> bool:
    """An Army whose time has come to step is discarded exactly if it faces the end of its edge, a
    watchtower or another Army. Otherwise it moves one location on, and the fort's owner discards
    every card there. The step changes nothing else.
    """
    assume(can_step(position, army))
    armies, there = active(position).armies, in_front_of(army)
    if there is None or is_stopped(position, army):
        change = Change(armies=tuple(each for each in armies if each != army), to_discards=(ARMY,))
    else:
        moved = tuple(evolve(each, location=there) if each == army else each for each in armies)
        change = Change(armies=moved, loss=Loss(army.fort, whole_stack=there))
    return differs_by(position, march_army(position, army), change, card)


def has_stepped(position: State, after: State) -> bool:
    return len(active(after).armies) == len(active(position).armies)


@lemma("forfort.a-step-is-taken-unless-stopped", a_step)
def a_step_is_taken_unless_stopped(position: State, army: Army, after: State) -> bool:
    """An Army steps exactly if nothing stops it, and every watchtower stays as it is."""
    return has_stepped(position, after) != is_stopped(position, army) and all(
        shows_a_watchtower(new) == shows_a_watchtower(old)
        for was, now in zip(position.players, after.players)
        for old, new in zip(was.fort, now.fort)
    )


def is_razed_only_if(lands: bool, position: State, after: State, seat: int, at: Location) -> bool:
    old, new = position.players[seat].fort[at], after.players[seat].fort[at]
    return len(new) == (0 if lands else len(old))


@lemma("forfort.a-step-razes-where-it-lands", a_step)
def a_step_razes_where_it_lands(
    position: State, army: Army, after: State, seat: Seat, at: Location
) -> bool:
    """One Army's step empties the stack that it steps onto, and no other."""
    assume(seat < len(position.players))
    lands = has_stepped(position, after) and army.fort == seat and in_front_of(army) == at
    return is_razed_only_if(lands, position, after, seat, at)


@lemma(
    "forfort.a-march-razes-where-it-lands",
    a_march,
    using=(a_step_razes_where_it_lands, a_step_is_taken_unless_stopped),
    split=("position.turn",),
)
def a_march_razes_where_it_lands(position: State, after: State, seat: Seat, at: Location) -> bool:
    """A march of up to 3 Armies empties the stacks that they step onto, and no other."""
    assume(seat < len(position.players) and len(active(position).armies) <= 3)
    lands = any(stands_on(army, seat, at) for army in active(after).armies)
    return is_razed_only_if(lands, position, after, seat, at)


def survivors(position: State, marcher: int) -> Armies:
    """Where this seat's Armies stand after they march. When an Army steps, older ones have already
    stepped or gone, and newer ones and other players' stand where they stood.
    """
    stepped: Armies = ()
    for age, army in enumerate(position.players[marcher].armies):
        there = way_ahead(position, army)
        is_blocked = any(stands_on(older, army.fort, there) for older in stepped) or any(
            stands_on(other, army.fort, there) and (seat != marcher or index > age)
            for seat, player in enumerate(position.players)
            for index, other in enumerate(player.armies)
        )
        if there is not None and not is_blocked:
            stepped += (evolve(army, location=there),)
    return stepped


@lemma(
    "forfort.a-march-goes-oldest-first",
    a_march,
    using=(a_step_is_taken_unless_stopped,),
    split=("position.turn",),
)
def a_march_goes_oldest_first(position: State, after: State) -> bool:
    """A march of up to 3 Armies leaves just the survivors, and moves nobody else's."""
    assume(len(active(position).armies) <= 3)
    return all(
        now.armies == (survivors(position, seat) if seat == position.turn else was.armies)
        for seat, (was, now) in enumerate(zip(position.players, after.players))
    )


@theorem(
    "forfort.march-exactly",
    given=tuple(armies_are_spaced.at(seat=seat) for seat in range(MOST_PLAYERS)),
    using=(a_march_goes_oldest_first, a_march_razes_where_it_lands),
    split=("move",),
)
def march_exactly(before: State, move: Move, after: State, seat: Seat, at: Location) -> bool:
    """When a turn ends and the game goes on, the next player's Armies march one at a time, oldest
    first. Each is gone if at that moment it faces the end of its edge, a watchtower or an Army;
    otherwise it moves one location on and empties it. Nothing else that follows a move changes an
    Army or the size of a stack.
    """
    assume(seat < len(before.players))
    acted = act(before, move)
    marches = ends_a_turn(acted, after) and after.phase == Phase.TURNS
    lands = marches and any(stands_on(army, seat, at) for army in active(after).armies)
    return is_razed_only_if(lands, acted, after, seat, at) and all(
        now.armies == (survivors(acted, owner) if marches and owner == after.turn else was.armies)
        for owner, (was, now) in enumerate(zip(acted.players, after.players))
    )
