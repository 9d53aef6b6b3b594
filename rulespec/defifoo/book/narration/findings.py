"""What the checks on a move found."""

from collections.abc import Callable

from rulespec.core.narration import Call, Function, Sentence, joined, said
from rulespec.defifoo.model import Card
from rulespec.defifoo.rules import legality, placement


def _space(top: Card | None) -> str:
    return "a free space" if top is None else "a burnt space" if top == Card.FIRE else str(top)


def _holds(call: Call) -> Sentence | None:
    if call.result:
        return None
    return said(f"The hand holds {joined(call['player'].hand)}.", "defifoo.card-from-hand")


def _has_yet_to_act(call: Call) -> Sentence | None:
    if call.result:
        return None
    return said("That card cannot be moved or taken back.", "defifoo.placed-card-stays")


def _is_on_table(call: Call) -> Sentence | None:
    if call.result:
        return None
    return said(f"This game uses {joined(call['state'].continents)}.", "defifoo.continent-on-table")


def _is_unclaimed(call: Call) -> Sentence | None:
    if call.result:
        return None
    return said("The player keeps the card and may try elsewhere.", "defifoo.try-another-space")


def _straw_may_go(call: Call) -> Sentence | None:
    if call.result:
        return None
    return said(f"This one has a {call['top']} house.", "defifoo.straw-placement")


def _covering(call: Call) -> Sentence | None:
    if call.result:
        return None
    judged = call.runs_of(placement.against_card_on)
    if not judged:
        text = "In this game any card may be put on any other, and is only judged at the reveal."
        return said(text, "defifoo.misplaced-card")
    # No check applies to lightning, whose own rule says that it may go anywhere.
    checks = [rule.id for check in judged[0].calls[::-1] for rule in check.rules]
    whose = ", whoever played there" if call["top"] else ""
    return said(
        f"{call['card']} may go on {_space(call['top'])}{whose}.",
        *(checks or ["defifoo.lightning"]),
        bool(whose) and "defifoo.colour-never-matters",
    )


def _may_forfeit(call: Call) -> Sentence:
    option = f"This game is played with forfeit: {call['state'].options.forfeit}"
    tried = call.runs_of(legality.can_place)
    stuck = ", and no card in the hand can be placed" if tried and call.result else ""
    return said(f"{option}{stuck}.", "defifoo.when-to-forfeit")


FINDINGS: dict[Function, Callable[[Call], Sentence | None]] = {
    legality.holds: _holds,
    legality.has_yet_to_act: _has_yet_to_act,
    legality.is_on_table: _is_on_table,
    legality.is_unclaimed: _is_unclaimed,
    legality.against_covering: _covering,
    legality.may_forfeit: _may_forfeit,
    placement.straw_may_go: _straw_may_go,
}
HELPERS = (legality.can_place,)
