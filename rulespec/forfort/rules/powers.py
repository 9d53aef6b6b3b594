"""Playing the powers that combinations have triggered."""

from rulespec.core.frozen import evolve
from rulespec.core.rules import PRINTED, RULED, STAND_IN, Objections, need, rule
from rulespec.core.tuples import counted
from rulespec.forfort.cards import EFFECTS, KINDS, Card, Effect
from rulespec.forfort.geometry import LOCATIONS, Location, Target, line_of
from rulespec.forfort.model import NO_POWERS, Lines, State, active
from rulespec.forfort.moves import Drawbridge, Mason, Power, PowerAim, Ram, Siege, TrebuchetPower
from rulespec.forfort.rules.attacks import against_target, holds_cards, strike
from rulespec.forfort.rules.fort import is_enemy
from rulespec.forfort.rules.repairs import against_masonry
from rulespec.forfort.rules.symbols import against_effect, carry_out


def effect_for(aim: PowerAim) -> Effect:
    match aim:
        case TrebuchetPower():
            return Effect.TREBUCHET
        case Ram():
            return Effect.RAM
        case Siege():
            return Effect.SIEGE
        case Mason():
            return Effect.MASON
        case Drawbridge():
            return Effect.DRAWBRIDGE


@rule(
    "forfort.power-must-wait",
    PRINTED,
    "A power needs a combination",
    "You can only play a power that a combination of yours has triggered this turn, once for "
    "each time it was triggered.",
    refusal="no such power is waiting",
)
@rule(
    "forfort.power-keeps-waiting",
    RULED,
    "A triggered power keeps waiting",
    "A power waits until you play it or it lapses, even if the wall that triggered it has been "
    "covered in the meantime.",
)
def is_waiting(state: State, effect: Effect) -> bool:
    return state.waiting[effect] > 0


@rule(
    "forfort.power-range",
    STAND_IN,
    "The lines that a power reaches",
    "The edition's board says which lines the trebuchet's and the ram's powers reach. In the "
    "stand-in that is any line for the trebuchet, and the first for the ram. Neither "
    "reaches a dungeon.",
    refusal="this power only reaches the locations in its lines",
)
def power_reaches(lines: Lines, target: Target) -> bool:
    return isinstance(target, Location) and line_of(target) in lines


@rule(
    "forfort.trebuchet-power-beats-watchtower",
    PRINTED,
    "Only the trebuchet's power beats a watchtower",
    "The trebuchet's power can hit a location even when a watchtower is on top. No other attack "
    "can.",
)
def against_trebuchet_power(state: State, aim: TrebuchetPower) -> Objections:
    return need(power_reaches, state.edition.powers.trebuchet_lines, aim.target) + (
        need(is_enemy, state, aim.enemy) or need(holds_cards, state, aim.enemy, aim.target)
    )


def against_ram_power(state: State, aim: Ram) -> Objections:
    return need(power_reaches, state.edition.powers.ram_lines, aim.target) + (
        need(is_enemy, state, aim.enemy) or against_target(state, aim.enemy, aim.target)
    )


def against_power(state: State, aim: PowerAim) -> Objections:
    match aim:
        case TrebuchetPower():
            return against_trebuchet_power(state, aim)
        case Ram():
            return against_ram_power(state, aim)
        case _:
            return against_effect(state, aim)


@rule(
    "forfort.trebuchet-power",
    STAND_IN,
    "The trebuchet's power",
    "The trebuchet's power hits one enemy location that holds walls or camps. It can never be "
    "aimed at a dungeon.",
)
def fire_trebuchet_power(state: State, aim: TrebuchetPower) -> State:
    return strike(state, aim.enemy, aim.target)


@rule(
    "forfort.other-powers",
    STAND_IN,
    "The other four powers",
    "The power of the ram, the siege tower, the mason or the drawbridge is that symbol's ordinary "
    "effect, with no card to spend.",
)
def play_power(state: State, move: Power) -> State:
    state = evolve(state, waiting=counted(state.waiting, effect_for(move.aim), -1))
    if isinstance(move.aim, TrebuchetPower):
        return fire_trebuchet_power(state, move.aim)
    return carry_out(state, move.aim)


def has_valid_use(state: State, effect: Effect) -> bool:
    seats = range(len(state.players))
    match effect:
        case Effect.TREBUCHET:
            return any(
                not against_power(state, TrebuchetPower(seat, location))
                for seat in seats
                for location in LOCATIONS
            )
        case Effect.RAM:
            return any(
                not against_power(state, Ram(seat, location))
                for seat in seats
                for location in LOCATIONS
            )
        case Effect.SIEGE:
            return any(not against_power(state, Siege(seat)) for seat in seats)
        case Effect.MASON:
            # Symbols have no say in where a card may go, so a plain card stands for its kind.
            return any(
                not against_masonry(state, Card(kind), location)
                for kind in KINDS
                if any(card.kind == kind for card in active(state).discards)
                for location in LOCATIONS
            )
        case Effect.DRAWBRIDGE:
            return any(not against_power(state, Drawbridge(location)) for location in LOCATIONS)


def can_play_a_power(state: State) -> bool:
    for effect in EFFECTS:
        if is_waiting(state, effect) and has_valid_use(state, effect):
            return True
    return False


@rule(
    "forfort.powers-lapse",
    RULED,
    "Powers with no use lapse",
    "When none of your waiting powers has a valid use, they are all lost and you go on to draw.",
)
def lapse(state: State) -> State:
    return evolve(state, waiting=NO_POWERS)
