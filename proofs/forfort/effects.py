"""What each of the five effects needs and does, whether a symbol or a power sets it off."""

from rulespec.forfort import (
    HELPING_CAMP,
    Card,
    Drawbridge,
    Location,
    Mason,
    Ram,
    Siege,
    State,
    Trebuchet,
    TrebuchetPower,
)
from rulespec.forfort.geometry import Target
from rulespec.forfort.model import active

from .changes import Change, Loss
from .vocabulary import (
    CAMPS,
    is_a_rival,
    is_vacant,
    may_stand,
    powers_triggered,
    shows_a_watchtower,
)

Attack = Trebuchet | TrebuchetPower | Ram


def has_cards(state: State, enemy: int, target: Target) -> bool:
    """The target is a rival's, and a location with a card on it or a dungeon with one left."""
    if not is_a_rival(state, enemy):
        return False
    rival = state.players[enemy]
    return bool(rival.fort[target]) if isinstance(target, Location) else bool(rival.dungeon)


def is_exposed(state: State, enemy: int, target: Target) -> bool:
    """It has cards, and no watchtower on top."""
    return has_cards(state, enemy, target) and not (
        isinstance(target, Location) and shows_a_watchtower(state.players[enemy].fort[target])
    )


def a_hit(state: State, aim: Attack) -> Change:
    if not isinstance(aim.target, Location):
        return Change(loss=Loss(aim.enemy, dungeon_cards=1))
    if state.options.hit == "whole-stack":
        return Change(loss=Loss(aim.enemy, whole_stack=aim.target))
    return Change(loss=Loss(aim.enemy, top_card=aim.target))


def a_siege(state: State, aim: Siege) -> Change:
    besiegers = sum(army.fort == aim.enemy for army in active(state).armies)
    return Change(loss=Loss(aim.enemy, dungeon_cards=1 + besiegers))


def may_go_back(state: State, card: Card, at: Location) -> bool:
    is_a_camp_with_room = card.kind in CAMPS and is_vacant(state, state.turn, at)
    return is_a_camp_with_room or may_stand(state, card, at)


def may_fetch(state: State, aim: Mason) -> bool:
    return aim.card in active(state).discards and may_go_back(state, aim.card, aim.location)


def a_repair(state: State, aim: Mason) -> Change:
    card, at = aim.card, aim.location
    if card.kind in CAMPS:
        return Change(from_discards=(card,), to_fort=(card, at))
    triggered = powers_triggered(state, card, at)
    return Change(from_discards=(card,), to_fort=(card, at), powers_triggered=triggered)


def may_pitch_a_camp(state: State, aim: Drawbridge) -> bool:
    return active(state).reserve >= 1 and is_vacant(state, state.turn, aim.location)


def a_helping_camp(aim: Drawbridge) -> Change:
    return Change(from_reserve=1, to_fort=(HELPING_CAMP, aim.location))
