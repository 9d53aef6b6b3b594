"""What the checks on a move found."""

from rulespec.book.narration import Call, CheckTeller, Function, Sentence, if_failed, joined, said
from rulespec.forfort.book.narration.phrases import all_named, mover, waiting_powers
from rulespec.forfort.geometry import DUNGEON, line_of
from rulespec.forfort.model import active
from rulespec.forfort.rules import attacks, building, fort, legality, powers


def _follows_arrows(call: Call) -> Sentence:
    location, pointed = call["location"], building.arrows_of(active(call["state"]))
    arrows = f"{mover(call)}'s arrows point to {joined(pointed)}"
    if call.result and location not in pointed:
        text = f"{arrows}, but a camp waives them on {location}."
        return said(text, "forfort.camp-waives-arrows", "forfort.camp-waiver-reach")
    return said(f"{arrows}.", "forfort.follow-the-arrows", "forfort.arrows-on-dungeon")


def _line(call: Call) -> str:
    target = call["target"]
    where = "the dungeon" if target == DUNGEON else target
    return f"{where} is in line {line_of(target)}"


def _trebuchet_reaches(call: Call) -> Sentence:
    reach = f"trebuchet-range: {call['options'].trebuchet_range}"
    text = f"{_line(call)}, the trebuchet shows a {call['number']}, and this game uses {reach}."
    return said(text, "forfort.trebuchet-range", "forfort.lines")


def _ram_reaches(call: Call) -> Sentence:
    return said(f"{_line(call)}.", "forfort.ram-range", "forfort.lines")


def _power_reaches(call: Call) -> Sentence:
    if call["target"] == DUNGEON:
        return said("A dungeon is not a location.", "forfort.power-range")
    lines = f"line{'s' * (len(call['lines']) > 1)} {joined(call['lines'])}"
    text = f"{_line(call)}, and on this edition's board the power reaches {lines}."
    return said(text, "forfort.power-range", "forfort.lines")


def _holds_cards(call: Call) -> Sentence | None:
    if call.result:
        return None
    if fort.army_owner(call["state"], call["enemy"], call["target"]) is None:
        return None
    return said("An Army stands there, and an Army cannot be hit.", "forfort.army-is-no-target")


def past_a_watchtower(call: Call) -> Sentence | None:
    aim = call["aim"]
    if call.result or attacks.is_unprotected(call["state"], aim.enemy, aim.target):
        return None
    text = f"The watchtower on {aim.target} is no defence against the trebuchet's power."
    return said(text, "forfort.trebuchet-power-beats-watchtower")


def _waiting(call: Call) -> Sentence | None:
    if call.result or not any(call["state"].waiting):
        return None
    return said(f"Waiting: {waiting_powers(call['state'])}.")


FINDINGS: dict[Function, CheckTeller] = {
    legality.is_their_turn: if_failed(lambda call: f"It is {mover(call)}'s."),
    legality.holds: if_failed(lambda call: f"The hand holds {all_named(call['player'].hand)}."),
    legality.no_power_waits: _waiting,
    powers.is_waiting: _waiting,
    powers.against_trebuchet_power: past_a_watchtower,
    powers.power_reaches: _power_reaches,
    building.follows_arrows: _follows_arrows,
    attacks.trebuchet_reaches: _trebuchet_reaches,
    attacks.ram_reaches: _ram_reaches,
    attacks.holds_cards: _holds_cards,
}
