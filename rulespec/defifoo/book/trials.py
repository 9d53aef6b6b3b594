"""The games that answer "can this card go on that one?"."""

from rulespec.book.lookup import Pair, Trial
from rulespec.core.language import N_, _
from rulespec.defifoo.model import Card
from rulespec.defifoo.rules.scoring import HOUSES

_CARDS: dict[frozenset[str], Card] = {
    **{frozenset({str(card)}): card for card in Card},
    **{frozenset({str(card), "house"}): card for card in HOUSES},
}
_TOPS: dict[frozenset[str], Card | None] = {
    **{words: card for words, card in _CARDS.items() if card != Card.LIGHTNING},
    **{frozenset({"burnt", each}): Card.FIRE for each in ("burnt", "space", "house")},
    frozenset({"empty", "space"}): None,
}
_NAMES = {
    Card.STRAW: N_("a straw house"),
    Card.WOOD: N_("a wood house"),
    Card.STONE: N_("a stone house"),
    Card.FIRE: N_("a fire"),
    Card.LIGHTNING: N_("a bolt of lightning"),
}


def trial(pair: Pair) -> Trial | None:
    if pair.piece not in _CARDS or pair.target not in _TOPS:
        return None
    card, top = _CARDS[pair.piece], _TOPS[pair.target]
    if pair.relation in ("use", "hit", "destroy") and card in HOUSES:
        return None
    if pair.relation in ("destroy", "pass") and top is None and card != Card.FIRE:
        return None
    owner = "P2" if pair.same_owner else "P1"
    other = "P1" if pair.same_owner else "P2"
    laid = [] if top is None else [Card.WOOD, top] if top == Card.FIRE else [top]
    if card == top == Card.FIRE and pair.same_owner:
        return None  # A player has only one.
    rounds = "".join(f"{owner} {each} A1; {other} pass; " for each in laid)

    def assumed() -> str:
        if top is None:
            return _("A1 is free, and P2 plays {card} there.", card=_(_NAMES[card]))
        return _(
            "In an earlier round {owner} played {top} on A1. P2 now plays {card} there.",
            owner=owner,
            top=_(_NAMES[top]),
            card=_(_NAMES[card]),
        )

    rule = f"{card}-placement" if card in HOUSES else str(card)
    destroyed = "free" if card == Card.LIGHTNING else f"P2 fire on {owner} {top}"
    return Trial(
        assumed,
        f"continents: 1; {rounds}P1 pass; P2 {card} A1",
        "colour-never-matters" if pair.same_owner and top is not None else rule,
        {"A1": destroyed} if pair.relation == "destroy" else {},
    )
