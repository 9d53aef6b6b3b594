"""What can happen to a location."""

from rulespec.forfort import Army, Location, Move, Power, State, TrebuchetPower, is_legal
from rulespec.forfort.cards import ANGLES, CAMPS, PROTECTED, WALLS
from rulespec.forfort.geometry import NE, NW, SE, SW
from rulespec.forfort.invariant import armies_are_abroad, armies_stand_on_no_card
from rulespec.forfort.model import Seat, Stack
from rulespec.forfort.rules.armies import march_army
from rulespec.forfort.rules.turns import act
from rulespec.verify import assume, invariant, theorem

from .soundness import STEPS, can_march


def shows_a_watchtower(stack: Stack) -> bool:
    return len(stack) > 0 and stack[0].kind in PROTECTED


def no_army_razes_a_watchtower(position: State, army: Army, seat: Seat, at: Location) -> bool:
    """Nor does any Army's step."""
    assume(can_march(position, army) and seat < len(position.players))
    stack = position.players[seat].fort[at]
    assume(shows_a_watchtower(stack))
    return march_army(position, army).players[seat].fort[at] == stack


@theorem("forfort.watchtowers-protect", also=(no_army_razes_a_watchtower,))
def watchtowers_protect(state: State, move: Move, seat: Seat, at: Location) -> bool:
    """No action or power but the trebuchet's power destroys an uncovered watchtower or anything
    under it: at most its owner covers it.
    """
    assume(is_legal(state, move) and seat < len(state.players))
    assume(not (isinstance(move, Power) and isinstance(move.aim, TrebuchetPower)))
    stack = state.players[seat].fort[at]
    assume(shows_a_watchtower(stack))
    now = act(state, move).players[seat].fort[at]
    return now == stack or (seat == move.seat and now[1:] == stack)


@invariant("forfort.walls-stand-on-their-shape", using=STEPS)
def walls_stand_on_their_shape(state: State, seat: Seat, at: Location) -> bool:
    """Every card in a fort, covered or not, is a camp, an angle in a corner or a straight wall
    between corners.
    """
    assume(seat < len(state.players))
    return all(
        card.kind in CAMPS or (card.kind in WALLS and (card.kind in ANGLES) == (at in (NW, NE, SE, SW)))
        for card in state.players[seat].fort[at]
    )


@invariant("forfort.an-army-stands-alone", using=STEPS)
def an_army_stands_alone(state: State) -> bool:
    """An Army shares its location with no card and no other Army."""
    return armies_are_abroad(state) and armies_stand_on_no_card(state)
