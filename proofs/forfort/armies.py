"""How much harm Armies can do."""

from rulespec.forfort import ARMY, Army, Invade, Move, Phase, Player, State, is_legal
from rulespec.forfort.model import Seat, active
from rulespec.forfort.rules.armies import march_army
from rulespec.forfort.rules.turns import act
from rulespec.verify import assume, invariant, lemma, theorem

from .steps import a_march, can_step
from .vocabulary import in_front_of


def steps_left(army: Army) -> int:
    """How far it could go if nothing stopped it, counted up to 3."""
    location = army.location
    for steps in range(3):
        following = in_front_of(Army(army.fort, location, army.heading))
        if following is None:
            return steps
        location = following
    return 3


@lemma("forfort.a-march-returns-no-army", a_march)
def a_march_returns_no_army(position: State, after: State, seat: Seat) -> bool:
    """A march takes no Army out of a discard pile."""
    assume(seat < len(position.players))
    return after.players[seat].discards.count(ARMY) >= position.players[seat].discards.count(ARMY)


@theorem(
    "forfort.a-discarded-army-never-returns", using=(a_march_returns_no_army,), split=("move",)
)
def a_discarded_army_never_returns(before: State, move: Move, after: State, seat: Seat) -> bool:
    """The number of Armies in a discard pile never falls."""
    assume(seat < len(before.players))
    return after.players[seat].discards.count(ARMY) >= before.players[seat].discards.count(ARMY)


def only_a_march_moves_an_army(state: State, move: Move, seat: Seat) -> bool:
    """No action or power moves or turns an Army, and a new one has at most 2 steps left."""
    assume(is_legal(state, move) and seat < len(state.players))
    return all(
        army in state.players[seat].armies or (isinstance(move, Invade) and steps_left(army) <= 2)
        for army in act(state, move).players[seat].armies
    )


def stacks_changed(before: State, after: State) -> int:
    return sum(
        len(old) != len(new)
        for was, now in zip(before.players, after.players)
        for old, new in zip(was.fort, now.fort)
    )


@theorem(
    "forfort.an-army-razes-at-most-two-stacks", also=(only_a_march_moves_an_army,), split=("move",)
)
def an_army_razes_at_most_two_stacks(position: State, army: Army, razed: int) -> bool:
    """The stacks that an Army has destroyed plus the steps it has left never exceed 2: each of
    its steps keeps that so.
    """
    assume(can_step(position, army) and razed + steps_left(army) <= 2)
    after = march_army(position, army)
    razed += stacks_changed(position, after)
    others = tuple(other for other in active(position).armies if other != army)
    moved = tuple(each for each in active(after).armies if each not in others)
    return razed <= 2 and all(razed + steps_left(each) <= 2 for each in moved)


def is_spaced(player: Player, most: int) -> bool:
    return all(
        steps_left(army) + len(player.armies) - 1 - index <= most
        for index, army in enumerate(player.armies)
    )


@lemma("forfort.a-march-uses-up-a-step", a_march)
def a_march_uses_up_a_step(position: State, after: State, seat: Seat) -> bool:
    """A march costs each of the player's Armies a step, and moves no other Army."""
    assume(seat < len(position.players) and is_spaced(position.players[seat], 2))
    return is_spaced(after.players[seat], 1 if seat == position.turn else 2)


@invariant("forfort.armies-are-spaced", using=(a_march_uses_up_a_step,))
def armies_are_spaced(state: State, seat: Seat) -> bool:
    """An Army's steps left plus its owner's newer Armies never exceed 2, nor 1 during its owner's
    turn.
    """
    assume(seat < len(state.players))
    has_marched = seat == state.turn and state.phase != Phase.OVER
    return is_spaced(state.players[seat], 1 if has_marched else 2)


@theorem("forfort.a-siege-destroys-at-most-three", given=(armies_are_spaced,))
def a_siege_destroys_at_most_three(before: State, move: Move, after: State, seat: Seat) -> bool:
    """No move, and so no siege tower, takes more than 3 cards from a dungeon."""
    assume(seat == move.seat)
    return all(
        len(was.dungeon) - len(now.dungeon) <= 3 for was, now in zip(before.players, after.players)
    )
