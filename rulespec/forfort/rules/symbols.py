"""Spending a card from your hand, for a symbol or for nothing."""

from rulespec.core.rules import PRINTED, RULED, Objections, rule
from rulespec.forfort.cards import TREBUCHETS, Card, Symbol
from rulespec.forfort.model import State
from rulespec.forfort.moves import Discard, Drawbridge, Mason, Ram, Siege, SymbolAim, Trebuchet, Use
from rulespec.forfort.rules.attacks import (
    against_dungeon,
    against_ram,
    against_trebuchet,
    besiege,
    fire_trebuchet,
    swing_ram,
)
from rulespec.forfort.rules.fort import spend
from rulespec.forfort.rules.repairs import (
    against_drawbridge,
    against_mason,
    call_mason,
    lower_drawbridge,
)


def symbol_for(aim: SymbolAim) -> Symbol:
    match aim:
        case Trebuchet():
            return TREBUCHETS[aim.number - 1]
        case Ram():
            return Symbol.RAM
        case Siege():
            return Symbol.SIEGE
        case Mason():
            return Symbol.MASON
        case Drawbridge():
            return Symbol.DRAWBRIDGE


@rule(
    "forfort.symbol-on-card",
    PRINTED,
    "Choose one of the card's symbols",
    "A card gives the effect of a symbol that it shows. If it shows two, you pick one.",
    refusal="that card does not show that symbol",
)
def shows_symbol(card: Card, symbol: Symbol) -> bool:
    return symbol in (card.left, card.right)


@rule(
    "forfort.use-needs-target",
    RULED,
    "An effect needs a valid target",
    "You can only use a symbol if its effect can be carried out. Otherwise getting rid of the "
    "card is a plain discard.",
)
def against_effect(state: State, aim: SymbolAim) -> Objections:
    match aim:
        case Trebuchet():
            return against_trebuchet(state, aim)
        case Ram():
            return against_ram(state, aim)
        case Siege():
            return against_dungeon(state, aim.enemy)
        case Mason():
            return against_mason(state, aim)
        case Drawbridge():
            return against_drawbridge(state, aim)


def carry_out(state: State, aim: SymbolAim) -> State:
    match aim:
        case Trebuchet():
            return fire_trebuchet(state, aim)
        case Ram():
            return swing_ram(state, aim)
        case Siege():
            return besiege(state, aim)
        case Mason():
            return call_mason(state, aim)
        case Drawbridge():
            return lower_drawbridge(state, aim)


@rule(
    "forfort.use",
    PRINTED,
    "Using a symbol",
    "As your action, discard a card from your hand to carry out the effect of one of its symbols.",
)
@rule(
    "forfort.spent-card-timing",
    RULED,
    "When a spent card reaches the pile",
    "The card you spend joins your discard pile after its effect and before any power. So a mason "
    "cannot fetch its own card, but a mason's power that it sets off can.",
)
def use(state: State, move: Use) -> State:
    return spend(carry_out(state, move.aim), move.card)


@rule(
    "forfort.discard",
    PRINTED,
    "Discarding",
    "As your action, you may always discard any one card from your hand, to no effect.",
)
def discard(state: State, move: Discard) -> State:
    return spend(state, move.card)
