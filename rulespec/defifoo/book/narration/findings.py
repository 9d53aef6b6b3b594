"""What the checks on a move found."""

from rulespec.book.narration import Call, CheckTeller, Function, Sentence, if_failed, joined, said
from rulespec.core.language import _
from rulespec.defifoo.book.names import all_named, named
from rulespec.defifoo.model import Card
from rulespec.defifoo.rules import legality, placement


def _may_go(card: Card, top: Card | None) -> str:
    if top is None:
        return _("{card} may go on a free space.", card=named(card))
    if top == Card.FIRE:
        return _("{card} may go on a burnt space, whoever played there.", card=named(card))
    return _("{card} may go on {house}, whoever played there.", card=named(card), house=named(top))


def _covering(call: Call) -> Sentence | None:
    if call.result:
        return None
    judged = call.runs_of(placement.against_card_on)
    if not judged:
        text = _("In this game any card may be put on any other, and is only judged at the reveal.")
        return said(text, "defifoo.misplaced-card")
    # No check applies to lightning, whose own rule says that it may go anywhere.
    checks = [rule for check in judged[0].calls[::-1] for rule in check.rules]
    return said(
        _may_go(call["card"], call["top"]),
        *checks,
        not checks and "defifoo.lightning",
        call["top"] is not None and "defifoo.colour-never-matters",
    )


def _may_forfeit(call: Call) -> Sentence:
    value = call["state"].options.forfeit
    if call.runs_of(legality.can_place) and call.result:
        text = _(
            "This game is played with forfeit: {value}, and no card in the hand can be placed.",
            value=value,
        )
    else:
        text = _("This game is played with forfeit: {value}.", value=value)
    return said(text, "defifoo.when-to-forfeit")


FINDINGS: dict[Function, CheckTeller] = {
    legality.holds: if_failed(
        lambda call: _("The hand holds {cards}.", cards=all_named(call["player"].hand))
    ),
    legality.has_yet_to_act: if_failed(
        lambda call: _("That card cannot be moved or taken back."), "defifoo.placed-card-stays"
    ),
    legality.is_on_table: if_failed(
        lambda call: _("This game uses {continents}.", continents=joined(call["state"].continents))
    ),
    legality.is_unclaimed: if_failed(
        lambda call: _("The player keeps the card and may try elsewhere."),
        "defifoo.try-another-space",
    ),
    legality.against_covering: _covering,
    legality.may_forfeit: _may_forfeit,
    placement.straw_may_go: if_failed(
        lambda call: _("This one has a {material} house.", material=named(call["top"]))
    ),
}
HELPERS = (legality.can_place,)
