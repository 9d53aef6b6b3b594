"""What the checks on a move found."""

from rulespec.book.narration import Call, CheckTeller, Function, Sentence, if_failed, joined, said
from rulespec.defifoo.model import Card
from rulespec.defifoo.rules import legality, placement


def _space(top: Card | None) -> str:
    return "a free space" if top is None else "a burnt space" if top == Card.FIRE else str(top)


def _covering(call: Call) -> Sentence | None:
    if call.result:
        return None
    judged = call.runs_of(placement.against_card_on)
    if not judged:
        text = "In this game any card may be put on any other, and is only judged at the reveal."
        return said(text, "defifoo.misplaced-card")
    # No check applies to lightning, whose own rule says that it may go anywhere.
    checks = [rule for check in judged[0].calls[::-1] for rule in check.rules]
    whose = ", whoever played there" if call["top"] else ""
    return said(
        f"{call['card']} may go on {_space(call['top'])}{whose}.",
        *checks,
        not checks and "defifoo.lightning",
        bool(whose) and "defifoo.colour-never-matters",
    )


def _may_forfeit(call: Call) -> Sentence:
    option = f"This game is played with forfeit: {call['state'].options.forfeit}"
    tried = call.runs_of(legality.can_place)
    stuck = ", and no card in the hand can be placed" if tried and call.result else ""
    return said(f"{option}{stuck}.", "defifoo.when-to-forfeit")


FINDINGS: dict[Function, CheckTeller] = {
    legality.holds: if_failed(lambda call: f"The hand holds {joined(call['player'].hand)}."),
    legality.has_yet_to_act: if_failed(
        lambda call: "That card cannot be moved or taken back.", "defifoo.placed-card-stays"
    ),
    legality.is_on_table: if_failed(
        lambda call: f"This game uses {joined(call['state'].continents)}."
    ),
    legality.is_unclaimed: if_failed(
        lambda call: "The player keeps the card and may try elsewhere.", "defifoo.try-another-space"
    ),
    legality.against_covering: _covering,
    legality.may_forfeit: _may_forfeit,
    placement.straw_may_go: if_failed(lambda call: f"This one has a {call['top']} house."),
}
HELPERS = (legality.can_place,)
