"""Whether a move is legal. `objections` is the one definition."""

from rulespec.core.rules import INFERRED, PRINTED, Objections, need, rule
from rulespec.forfort.cards import ARMY, Card
from rulespec.forfort.model import Phase, Player, State, active
from rulespec.forfort.moves import Action, Build, Camp, Discard, Invade, Move, Power, Repel, Use
from rulespec.forfort.rules.armies import against_invading, is_invaded
from rulespec.forfort.rules.building import against_building
from rulespec.forfort.rules.powers import against_power, effect_for, is_waiting
from rulespec.forfort.rules.symbols import against_effect, shows_symbol, symbol_for


@rule(
    "forfort.game-over",
    INFERRED,
    "No move after the end",
    "Once a fort is complete or the points are counted, nobody moves again.",
    refusal="the game is over",
)
def is_running(state: State) -> bool:
    return state.phase != Phase.OVER


@rule(
    "forfort.your-turn",
    INFERRED,
    "Play on your own turn",
    "Only the player whose turn it is may do anything.",
    refusal="it is not this player's turn",
)
def is_their_turn(state: State, seat: int) -> bool:
    return seat == state.turn


def whose_turn(state: State) -> tuple[int, ...]:
    return (state.turn,) if is_running(state) else ()


@rule(
    "forfort.camp-once",
    INFERRED,
    "The builder camp is placed once",
    "Placing your builder camp is part of the set-up. It never moves afterwards, though a mason "
    "can bring it back once it is destroyed.",
    refusal="the builder camps have already been placed",
)
def is_placing_camps(state: State) -> bool:
    return state.phase == Phase.CAMPS


@rule(
    "forfort.camps-first",
    PRINTED,
    "Camps come before the first turn",
    "No turn is taken until every player's builder camp is down.",
    refusal="the builder camp must be placed first",
)
def camps_are_placed(state: State) -> bool:
    return state.phase != Phase.CAMPS


@rule(
    "forfort.power-is-compulsory",
    INFERRED,
    "A waiting power must be played",
    "As long as one of your waiting powers has a valid use, you must play one, of your choice. "
    "You cannot decline it or take another action.",
    refusal="a waiting power must be played first",
)
def no_power_waits(state: State) -> bool:
    return not any(state.waiting)


@rule(
    "forfort.card-from-hand",
    INFERRED,
    "Play from your hand",
    "Every action takes one card from your hand, so you must hold it.",
    refusal="that card is not in the player's hand",
)
def holds(player: Player, card: Card) -> bool:
    return card in player.hand


def card_played(action: Action) -> Card:
    return ARMY if isinstance(action, (Invade, Repel)) else action.card


def against_action(state: State, action: Action) -> Objections:
    """What is wrong with an action itself, given that the card is held and the time is right."""
    match action:
        case Build():
            return against_building(state, action.card, action.location)
        case Invade():
            return against_invading(state, action.enemy, action.location, action.heading)
        case Repel():
            return need(is_invaded, state, action.location)
        case Use():
            against_card = need(shows_symbol, action.card, symbol_for(action.aim))
            return against_card + against_effect(state, action.aim)
        case Discard():
            return ()


def objections(state: State, move: Move) -> Objections:
    """Every check that the move fails. It is legal when there is none."""
    out_of_turn = need(is_running, state) or need(is_their_turn, state, move.seat)
    if out_of_turn:
        return out_of_turn
    if isinstance(move, Camp):
        return need(is_placing_camps, state)
    too_early = need(camps_are_placed, state)
    if isinstance(move, Power):
        not_waiting = need(is_waiting, state, effect_for(move.aim))
        return too_early + not_waiting + against_power(state, move.aim)
    return (
        too_early
        + need(no_power_waits, state)
        + need(holds, active(state), card_played(move))
        + against_action(state, move)
    )
