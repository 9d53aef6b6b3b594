"""The set-up, and all that follows an action without a choice."""

from collections.abc import Iterator

from rulespec.book.narration import Call, Function, Sentence, Teller, joined, said
from rulespec.core.language import N_, _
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
        text = _("{seat} is dealt {cards}.", seat=name, cards=all_named(player.hand))
        yield said(text, "forfort.deal")
        text = _("{seat}'s arrows point to {locations}.", seat=name, locations=_arrows(player))
        yield said(text, "forfort.arrows-on-dungeon")


def _camp(call: Call) -> Iterator[Sentence]:
    text = _(
        "{seat} puts the builder camp on {location}.",
        seat=mover(call),
        location=call["move"].location,
    )
    yield said(text, "forfort.builder-camp")


def _next_camp(call: Call) -> Iterator[Sentence]:
    if call.result.phase != Phase.CAMPS:
        first = seat_name(call.result.turn)
        text = _("Every camp is down, so {seat} takes the first turn.", seat=first)
        yield said(text, "forfort.camp-order")


def _can_play_a_power(call: Call) -> Iterator[Sentence]:
    # Only the answer is told: the uses that were tried to reach it never happened.
    if call.result:
        text = _(
            "{seat} must now play a power. Waiting: {powers}.",
            seat=mover(call),
            powers=waiting_powers(call["state"]),
        )
        yield said(text, "forfort.power-is-compulsory")


def _lapse(call: Call) -> Iterator[Sentence]:
    text = _(
        "With no valid use, what was waiting lapses: {powers}.",
        powers=waiting_powers(call["state"]),
    )
    yield said(text, "forfort.powers-lapse")


def _draw(call: Call) -> Iterator[Sentence]:
    if call.found(turns.skips_draw):
        yield said(_("In this game the last turn ends without a draw."), "forfort.last-turn-draw")
        return
    state, player = call["state"], active(call.result)
    text = _("{seat} draws {card}.", seat=mover(call), card=named(active(state).dungeon[0].card))
    if arrows_of(player):
        text += " " + _("The arrows now point to {locations}.", locations=_arrows(player))
    yield said(text, "forfort.draw", state.last_turn and "forfort.last-turn-draw")
    yield from going_out(state.turn, player)


def _march(call: Call) -> Iterator[Sentence]:
    marches = call.runs_of(armies.march_army)
    for march in marches:
        message, rule = _marched(march)
        army = march["army"]
        text = _(
            message,
            seat=mover(call),
            location=army.location,
            enemy=seat_name(army.fort),
            ahead=march.runs_of(armies.next_location)[0].result,
            cards=all_named(lost(march, army.fort)),
        )
        yield said(text, rule, len(marches) > 1 and "forfort.march-order")


def _marched(call: Call) -> tuple[str, str]:
    """The sentence to fill in, and its rule."""
    if call.runs_of(armies.step_army) and lost(call, call["army"].fort):
        return N_(
            "As {seat}'s turn begins, {seat}'s Army on {location} of {enemy}'s fort steps to "
            "{ahead} and destroys {cards}."
        ), "forfort.march"
    if call.runs_of(armies.step_army):
        return N_(
            "As {seat}'s turn begins, {seat}'s Army on {location} of {enemy}'s fort steps to "
            "{ahead}."
        ), "forfort.march"
    if call.found(armies.faces_watchtower):
        return N_(
            "As {seat}'s turn begins, {seat}'s Army on {location} of {enemy}'s fort is discarded, "
            "because {ahead} has a watchtower."
        ), "forfort.watchtower-stops-army"
    if call.found(armies.faces_army):
        return N_(
            "As {seat}'s turn begins, {seat}'s Army on {location} of {enemy}'s fort is discarded, "
            "because another Army stands on {ahead}."
        ), "forfort.army-blocks-army"
    return N_(
        "As {seat}'s turn begins, {seat}'s Army on {location} of {enemy}'s fort is discarded, "
        "because it has reached the end of its edge."
    ), "forfort.army-leaves-at-end"


EVENTS: dict[Function, Teller] = {
    setup.deal: _deal,
    setup.place_builder_camp: _camp,
    setup.next_camp: _next_camp,
    powers.can_play_a_power: _can_play_a_power,
    powers.lapse: _lapse,
    turns.draw_step: _draw,
    armies.march: _march,
}
