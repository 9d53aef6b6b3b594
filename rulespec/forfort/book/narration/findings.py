"""What the checks on a move found."""

from rulespec.book.narration import Call, CheckTeller, Function, Sentence, if_failed, joined, said
from rulespec.core.language import _, ngettext
from rulespec.forfort.book.narration.phrases import all_named, mover, waiting_powers
from rulespec.forfort.geometry import DUNGEON, line_of
from rulespec.forfort.model import active
from rulespec.forfort.rules import attacks, building, fort, legality, powers


def _follows_arrows(call: Call) -> Sentence:
    location, pointed = call["location"], building.arrows_of(active(call["state"]))
    fields = {"seat": mover(call), "locations": joined(pointed)}
    if call.result and location not in pointed:
        text = _(
            "{seat}'s arrows point to {locations}, but a camp waives them on {location}.",
            location=location,
            **fields,
        )
        return said(text, "forfort.camp-waives-arrows", "forfort.camp-waiver-reach")
    text = _("{seat}'s arrows point to {locations}.", **fields)
    return said(text, "forfort.follow-the-arrows", "forfort.arrows-on-dungeon")


def _target(call: Call) -> dict[str, object]:
    target = call["target"]
    return {"target": _("the dungeon") if target == DUNGEON else target, "line": line_of(target)}


def _trebuchet_reaches(call: Call) -> Sentence:
    text = _(
        "{target} is in line {line}, the trebuchet shows a {number}, and this game uses "
        "trebuchet-range: {value}.",
        number=call["number"],
        value=call["options"].trebuchet_range,
        **_target(call),
    )
    return said(text, "forfort.trebuchet-range", "forfort.lines")


def _ram_reaches(call: Call) -> Sentence:
    text = _("{target} is in line {line}.", **_target(call))
    return said(text, "forfort.ram-range", "forfort.lines")


def _power_reaches(call: Call) -> Sentence:
    if call["target"] == DUNGEON:
        return said(_("A dungeon is not a location."), "forfort.power-range")
    text = ngettext(
        "{target} is in line {line}, and on this edition's board the power reaches line {lines}.",
        "{target} is in line {line}, and on this edition's board the power reaches lines {lines}.",
        len(call["lines"]),
        lines=joined(call["lines"]),
        **_target(call),
    )
    return said(text, "forfort.power-range", "forfort.lines")


def _holds_cards(call: Call) -> Sentence | None:
    if call.result:
        return None
    if fort.army_owner(call["state"], call["enemy"], call["target"]) is None:
        return None
    return said(_("An Army stands there, and an Army cannot be hit."), "forfort.army-is-no-target")


def past_a_watchtower(call: Call) -> Sentence | None:
    aim = call["aim"]
    if call.result or attacks.is_unprotected(call["state"], aim.enemy, aim.target):
        return None
    text = _(
        "The watchtower on {location} is no defence against the trebuchet's power.",
        location=aim.target,
    )
    return said(text, "forfort.trebuchet-power-beats-watchtower")


def _waiting(call: Call) -> Sentence | None:
    if call.result or not any(call["state"].waiting):
        return None
    return said(_("Waiting: {powers}.", powers=waiting_powers(call["state"])))


FINDINGS: dict[Function, CheckTeller] = {
    legality.is_their_turn: if_failed(lambda call: _("It is {seat}'s.", seat=mover(call))),
    legality.holds: if_failed(
        lambda call: _("The hand holds {cards}.", cards=all_named(call["player"].hand))
    ),
    legality.no_power_waits: _waiting,
    powers.is_waiting: _waiting,
    powers.against_trebuchet_power: past_a_watchtower,
    powers.power_reaches: _power_reaches,
    building.follows_arrows: _follows_arrows,
    attacks.trebuchet_reaches: _trebuchet_reaches,
    attacks.ram_reaches: _ram_reaches,
    attacks.holds_cards: _holds_cards,
}
