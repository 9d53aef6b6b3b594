"""The steps of a move that its proofs need not look inside, and what is known of each."""

from attrs import evolve

from rulespec.forfort import Army, Card, Phase, State
from rulespec.forfort.geometry import ahead
from rulespec.forfort.invariant import cards_of, is_sound, well_formed
from rulespec.forfort.model import HAND_SIZE, Fort, Seat, active
from rulespec.forfort.rules.armies import march, march_army
from rulespec.forfort.rules.powers import can_play_a_power
from rulespec.forfort.rules.setup import next_camp
from rulespec.forfort.rules.turns import follow_up
from rulespec.verify import Step, assume, contract, lemma


def has_a_player_to_move(position: State) -> bool:
    return position.turn < len(position.players)


@contract("forfort.looking-for-a-power", Step(can_play_a_power, has_a_player_to_move))
def looking_for_a_power(position: State, found: bool) -> bool:
    """Only a power that is waiting is ever found to have a use."""
    return any(position.waiting) or not found


def can_march(position: State) -> bool:
    return is_sound(position) and position.phase == Phase.TURNS


def razed(was: Fort, now: Fort) -> Fort:
    return tuple(old if new else () for old, new in zip(was, now))


def what_a_march_changes(position: State, new: State) -> State:
    players = tuple(
        evolve(was, fort=razed(was.fort, now.fort), discards=now.discards, armies=now.armies)
        for was, now in zip(position.players, new.players)
    )
    return evolve(position, players=players)


def can_step(position: State, army: Army) -> bool:
    return can_march(position) and army in active(position).armies


def what_a_step_changes(position: State, army: Army, new: State) -> State:
    """Forts and discard piles, and this one Army: it is gone, or one location further on."""
    stays = len(new.players[position.turn].armies) == len(active(position).armies)
    moved = evolve(army, location=ahead(army.location, army.heading) or army.location)
    own = tuple(
        moved if each == army else each for each in active(position).armies if stays or each != army
    )
    players = tuple(
        evolve(now, armies=own if seat == position.turn else was.armies)
        for seat, (was, now) in enumerate(zip(position.players, new.players))
    )
    return what_a_march_changes(position, evolve(new, players=players))


@contract("forfort.a-step", Step(march_army, can_step, what_a_step_changes))
def a_step(position: State, army: Army, after: State) -> bool:
    """One Army's step moves no other Army, and keeps Armies apart and sizes within their bounds."""
    return is_sound(after)


@contract(
    "forfort.a-march",
    Step(march, can_march, what_a_march_changes),
    using=(a_step,),
    split=("position.turn",),
)
def a_march(position: State, after: State) -> bool:
    """A march only empties stacks and changes discard piles and Armies. It keeps each player's
    Armies apart, and all sizes within their bounds.
    """
    return is_sound(after)


def has_acted(position: State) -> bool:
    """A builder camp has just been placed, or a card or a power played."""
    if position.phase == Phase.CAMPS:
        return has_a_player_to_move(position) and well_formed(next_camp(position))
    return can_march(position) and len(active(position).hand) < HAND_SIZE


@contract("forfort.what-follows", Step(follow_up, has_acted), using=(a_march, looking_for_a_power))
def what_follows(position: State, after: State) -> bool:
    """All that follows an action or a power without a choice leaves a well-formed position."""
    return well_formed(after)


def same_cards(position: State, after: State, seat: Seat, card: Card) -> bool:
    assume(seat < len(position.players))
    return cards_of(after, seat, card) == cards_of(position, seat, card)


@lemma("forfort.a-step-conserves-cards", a_step)
def a_step_conserves_cards(
    position: State, army: Army, after: State, seat: Seat, card: Card
) -> bool:
    """One Army's step changes nobody's count of any card."""
    return same_cards(position, after, seat, card)


@lemma("forfort.a-march-conserves-cards", a_march, using=(a_step_conserves_cards,))
def a_march_conserves_cards(position: State, after: State, seat: Seat, card: Card) -> bool:
    """Nor does a whole march."""
    return same_cards(position, after, seat, card)


@lemma(
    "forfort.what-follows-conserves-cards",
    what_follows,
    using=(a_march_conserves_cards,),
    split=("position.turn",),
)
def what_follows_conserves_cards(position: State, after: State, seat: Seat, card: Card) -> bool:
    """Nor does all that follows an action or a power. A camp just placed is not counted twice."""
    counted = next_camp(position) if position.phase == Phase.CAMPS else position
    return same_cards(counted, after, seat, card)
