"""Exactly when each of the five powers may be played, and what it does.

What a power does is our stand-in: we have not seen the publisher's powers board.
"""

from attrs import evolve

from rulespec.forfort import (
    Card,
    Drawbridge,
    Effect,
    Location,
    Mason,
    Phase,
    Power,
    Ram,
    Siege,
    State,
    TrebuchetPower,
)
from rulespec.forfort.geometry import Keep, Target
from rulespec.forfort.model import Lines, active
from rulespec.verify import assume, theorem

from .changes import Change, is_exactly
from .effects import (
    a_helping_camp,
    a_hit,
    a_repair,
    a_siege,
    has_cards,
    is_exposed,
    may_fetch,
    may_go_back,
    may_pitch_a_camp,
)
from .vocabulary import KINDS, RING, is_in_line

STAND_IN = "What a power does is our stand-in rule, not the publisher's."


def is_played_exactly(
    state: State, power: Power, card: Card, effect: Effect, has_a_target: bool, change: Change
) -> bool:
    """A power must be waiting on the player's own turn, and then waits once less."""
    is_due = state.phase == Phase.TURNS and power.seat == state.turn and state.waiting[effect] >= 1
    change = evolve(change, power_played=effect)
    return is_exactly(state, power, card, is_due and has_a_target, change)


def is_within(target: Target, lines: Lines) -> bool:
    return isinstance(target, Location) and any(is_in_line(target, line) for line in lines)


def has_a_use(state: State, effect: Effect) -> bool:
    """There is something that this power could be aimed at."""
    board, seats = state.edition.powers, range(len(state.players))
    match effect:
        case Effect.TREBUCHET:
            targets = tuple(at for at in RING if is_within(at, board.trebuchet_lines))
            return any(has_cards(state, seat, at) for seat in seats for at in targets)
        case Effect.RAM:
            targets = tuple(at for at in RING if is_within(at, board.ram_lines))
            return any(is_exposed(state, seat, at) for seat in seats for at in targets)
        case Effect.SIEGE:
            return any(has_cards(state, seat, Keep.DUNGEON) for seat in seats)
        case Effect.MASON:
            pile = active(state).discards
            kinds = tuple(kind for kind in KINDS if any(card.kind == kind for card in pile))
            return any(may_go_back(state, Card(kind), at) for kind in kinds for at in RING)
        case Effect.DRAWBRIDGE:
            return any(may_pitch_a_camp(state, Drawbridge(at)) for at in RING)


@theorem("forfort.trebuchet-power-exactly", split=("power.aim",), limits=STAND_IN)
def trebuchet_power_exactly(state: State, power: Power, card: Card) -> bool:
    """By our stand-in rule, the player to move may aim a waiting trebuchet's power at exactly a
    rival's location that has cards, watchtower or not, in the lines that the edition's board gives
    it. The rival discards that stack, or only its top card under hit: top-card. The power waits
    once less, and nothing else changes.
    """
    aim = power.aim
    assume(isinstance(aim, TrebuchetPower))
    assert isinstance(aim, TrebuchetPower)
    reaches = is_within(aim.target, state.edition.powers.trebuchet_lines)
    has_a_target = reaches and has_cards(state, aim.enemy, aim.target)
    return is_played_exactly(state, power, card, Effect.TREBUCHET, has_a_target, a_hit(state, aim))


@theorem("forfort.ram-power-exactly", split=("power.aim",), limits=STAND_IN)
def ram_power_exactly(state: State, power: Power, card: Card) -> bool:
    """By our stand-in rule, the player to move may aim a waiting ram's power at exactly a rival's
    location that has cards and no watchtower on top, in the lines that the edition's board gives
    it. The rival discards that stack, or only its top card under hit: top-card. The power waits
    once less, and nothing else changes.
    """
    aim = power.aim
    assume(isinstance(aim, Ram))
    assert isinstance(aim, Ram)
    reaches = is_within(aim.target, state.edition.powers.ram_lines)
    has_a_target = reaches and is_exposed(state, aim.enemy, aim.target)
    return is_played_exactly(state, power, card, Effect.RAM, has_a_target, a_hit(state, aim))


@theorem("forfort.siege-power-exactly", split=("power.aim",), limits=STAND_IN)
def siege_power_exactly(state: State, power: Power, card: Card) -> bool:
    """By our stand-in rule, the player to move may aim a waiting siege tower's power at exactly
    what its symbol could be aimed at, to the same effect. No card is spent, the power waits once
    less, and nothing else changes.
    """
    aim = power.aim
    assume(isinstance(aim, Siege))
    assert isinstance(aim, Siege)
    has_a_target = has_cards(state, aim.enemy, Keep.DUNGEON)
    return is_played_exactly(state, power, card, Effect.SIEGE, has_a_target, a_siege(state, aim))


@theorem("forfort.mason-power-exactly", split=("power.aim", "state.turn"), limits=STAND_IN)
def mason_power_exactly(state: State, power: Power, card: Card) -> bool:
    """By our stand-in rule, the player to move may play a waiting mason's power on exactly the
    cards and locations that its symbol could, to the same effect, new powers included. No card is
    spent, the power waits once less, and nothing else changes.
    """
    aim = power.aim
    assume(isinstance(aim, Mason))
    assert isinstance(aim, Mason)
    has_a_target = may_fetch(state, aim)
    return is_played_exactly(state, power, card, Effect.MASON, has_a_target, a_repair(state, aim))


@theorem("forfort.drawbridge-power-exactly", split=("power.aim",), limits=STAND_IN)
def drawbridge_power_exactly(state: State, power: Power, card: Card) -> bool:
    """By our stand-in rule, the player to move may play a waiting drawbridge's power exactly where
    its symbol could put a helping camp, to the same effect. No card is spent, the power waits once
    less, and nothing else changes.
    """
    aim = power.aim
    assume(isinstance(aim, Drawbridge))
    assert isinstance(aim, Drawbridge)
    has_room = may_pitch_a_camp(state, aim)
    return is_played_exactly(state, power, card, Effect.DRAWBRIDGE, has_room, a_helping_camp(aim))
