"""What can happen to a location."""

from rulespec.forfort import Army, Card, Location, Move, Power, State, TrebuchetPower, is_legal
from rulespec.forfort.invariant import is_unshared, stands_on_its_shape
from rulespec.forfort.model import Seat
from rulespec.forfort.rules.armies import march_army
from rulespec.forfort.rules.turns import act
from rulespec.verify import assume, invariant, lemma, theorem

from .steps import a_march, a_step, can_step
from .vocabulary import shows_a_watchtower


def no_army_razes_a_watchtower(
    position: State, army: Army, seat: Seat, at: Location, card: Card
) -> bool:
    """Nor does any Army's step."""
    assume(can_step(position, army) and seat < len(position.players))
    stack = position.players[seat].fort[at]
    assume(shows_a_watchtower(stack))
    return march_army(position, army).players[seat].fort[at].count(card) >= stack.count(card)


@theorem("forfort.watchtowers-protect", also=(no_army_razes_a_watchtower,), split=("move",))
def watchtowers_protect(state: State, move: Move, seat: Seat, at: Location, card: Card) -> bool:
    """No action or power but the trebuchet's power destroys an uncovered watchtower, or any card
    under it.
    """
    assume(is_legal(state, move) and seat < len(state.players))
    assume(not (isinstance(move, Power) and isinstance(move.aim, TrebuchetPower)))
    stack = state.players[seat].fort[at]
    assume(shows_a_watchtower(stack))
    return act(state, move).players[seat].fort[at].count(card) >= stack.count(card)


@invariant("forfort.walls-stand-on-their-shape")
def walls_stand_on_their_shape(state: State, seat: Seat, at: Location) -> bool:
    """Every card in a fort, covered or not, is an angle in a corner, a straight wall between
    corners, or a camp at the bottom of its stack.
    """
    assume(seat < len(state.players))
    return stands_on_its_shape(state.players[seat].fort[at], at)


@lemma("forfort.a-step-clears-the-way", a_step)
def a_step_clears_the_way(
    position: State, army: Army, after: State, seat: Seat, at: Location
) -> bool:
    """One Army's step leaves no Army sharing a location."""
    assume(seat < len(position.players) and is_unshared(position, seat, at))
    return is_unshared(after, seat, at)


@lemma("forfort.a-march-clears-the-way", a_march, using=(a_step_clears_the_way,))
def a_march_clears_the_way(position: State, after: State, seat: Seat, at: Location) -> bool:
    """Nor does a whole march."""
    assume(seat < len(position.players) and is_unshared(position, seat, at))
    return is_unshared(after, seat, at)


@invariant("forfort.an-army-stands-alone", using=(a_march_clears_the_way,), split=("move",))
def an_army_stands_alone(state: State, seat: Seat, at: Location) -> bool:
    """An Army shares its location with no card and no other Army."""
    assume(seat < len(state.players))
    return is_unshared(state, seat, at)
