"""The set-up, and all that follows an action without a choice."""

from collections.abc import Iterator

from rulespec.book.narration import Call, Function, Sentence, Teller, joined, said
from rulespec.core.words import seat_name
from rulespec.forfort.book.narration.phrases import (
    all_named,
    going_out,
    lost,
    mover,
    named,
    waiting_powers,
)
from rulespec.forfort.model import Phase, Player, active
from rulespec.forfort.rules import armies, powers, setup, turns
from rulespec.forfort.rules.building import arrows_of


def _arrows(player: Player) -> str:
    return joined(arrows_of(player))


def _deal(call: Call) -> Iterator[Sentence]:
    for seat, player in enumerate(call.result.players):
        name = seat_name(seat)
        yield said(f"{name} is dealt {all_named(player.hand)}.", "forfort.deal")
        yield said(f"{name}'s arrows point to {_arrows(player)}.", "forfort.arrows-on-dungeon")


def _camp(call: Call) -> Iterator[Sentence]:
    text = f"{mover(call)} puts the builder camp on {call['move'].location}."
    yield said(text, "forfort.builder-camp")


def _next_camp(call: Call) -> Iterator[Sentence]:
    if call.result.phase != Phase.CAMPS:
        first = seat_name(call.result.turn)
        yield said(f"Every camp is down, so {first} takes the first turn.", "forfort.camp-order")


def _can_play_a_power(call: Call) -> Iterator[Sentence]:
    # Only the answer is told: the uses that were tried to reach it never happened.
    if call.result:
        text = f"{mover(call)} must now play a power. Waiting: {waiting_powers(call['state'])}."
        yield said(text, "forfort.power-is-compulsory")


def _lapse(call: Call) -> Iterator[Sentence]:
    text = f"With no valid use, what was waiting lapses: {waiting_powers(call['state'])}."
    yield said(text, "forfort.powers-lapse")


def _draw(call: Call) -> Iterator[Sentence]:
    if call.found(turns.skips_draw):
        yield said("In this game the last turn ends without a draw.", "forfort.last-turn-draw")
        return
    state, player = call["state"], active(call.result)
    arrows = f" The arrows now point to {_arrows(player)}." if arrows_of(player) else ""
    text = f"{mover(call)} draws {named(active(state).dungeon[0].card)}.{arrows}"
    yield said(text, "forfort.draw", state.last_turn and "forfort.last-turn-draw")
    yield from going_out(state.turn, player)


def _march(call: Call) -> Iterator[Sentence]:
    marches = call.runs_of(armies.march_army)
    for march in marches:
        text, rule = _marched(march)
        army = march["army"]
        whose = f"{mover(call)}'s Army on {army.location} of {seat_name(army.fort)}'s fort"
        in_order = len(marches) > 1 and "forfort.march-order"
        yield said(f"As {mover(call)}'s turn begins, {whose} {text}.", rule, in_order)


def _marched(call: Call) -> tuple[str, str]:
    ahead = call.runs_of(armies.next_location)[0].result
    if call.runs_of(armies.step_army):
        cards = lost(call, call["army"].fort)
        razing = f" and destroys {all_named(cards)}" if cards else ""
        return f"steps to {ahead}{razing}", "forfort.march"
    if call.found(armies.faces_watchtower):
        return f"is discarded, because {ahead} has a watchtower", "forfort.watchtower-stops-army"
    if call.found(armies.faces_army):
        return f"is discarded, because another Army stands on {ahead}", "forfort.army-blocks-army"
    return "is discarded, because it has reached the end of its edge", "forfort.army-leaves-at-end"


EVENTS: dict[Function, Teller] = {
    setup.deal: _deal,
    setup.place_builder_camp: _camp,
    setup.next_camp: _next_camp,
    powers.can_play_a_power: _can_play_a_power,
    powers.lapse: _lapse,
    turns.draw_step: _draw,
    armies.march: _march,
}
