"""What may go where. `top` is the top card of the space, or None if the space is free."""

from rulespec.core.rules import INFERRED, PRINTED, Objections, need, rule
from rulespec.defifoo.model import Card


@rule(
    "defifoo.straw-placement",
    PRINTED,
    "Where straw may go",
    "A straw house needs a free space. It never covers another card.",
    refusal="straw can only go on a free space",
)
def straw_may_go(top: Card | None) -> bool:
    return top is None


@rule(
    "defifoo.wood-placement",
    PRINTED,
    "Where wood may go",
    "A wood house goes on a free space or covers straw. It cannot cover wood or stone.",
    refusal="wood cannot go on wood or stone",
)
def wood_may_go(top: Card | None) -> bool:
    return top in (None, Card.STRAW)


@rule(
    "defifoo.stone-placement",
    PRINTED,
    "Where stone may go",
    "A stone house goes on a free space or covers straw or wood. It cannot cover stone.",
    refusal="stone cannot go on stone",
)
def stone_may_go(top: Card | None) -> bool:
    return top in (None, Card.STRAW, Card.WOOD)


@rule(
    "defifoo.fire-needs-a-house",
    INFERRED,
    "Fire needs a house",
    "Fire is played on a house, so it cannot go on a free space.",
    refusal="fire cannot go on a free space",
)
def fire_has_a_house(top: Card | None) -> bool:
    return top is not None


@rule(
    "defifoo.stone-does-not-burn",
    PRINTED,
    "Stone does not burn",
    "Fire can be played on straw and on wood, but a stone house is proof against it.",
    refusal="fire cannot go on stone",
)
def fire_spares_stone(top: Card | None) -> bool:
    return top != Card.STONE


@rule(
    "defifoo.burnt-space",
    PRINTED,
    "A burnt space is blocked",
    "A burnt space takes no house and no second fire. Lightning is the one card that can go there.",
    refusal="only lightning can go on a burnt space",
)
def may_go_on_fire(card: Card) -> bool:
    return card == Card.LIGHTNING


@rule(
    "defifoo.colour-never-matters",
    INFERRED,
    "Your own houses are fair game",
    "Where a card may go depends only on the kind of card on top of the space as the round "
    "began, never on whose it is. You may cover, burn or strike your own house.",
)
def against_card_on(card: Card, top: Card | None) -> Objections:
    if top == Card.FIRE:
        return need(may_go_on_fire, card)
    match card:
        case Card.STRAW:
            return need(straw_may_go, top)
        case Card.WOOD:
            return need(wood_may_go, top)
        case Card.STONE:
            return need(stone_may_go, top)
        case Card.FIRE:
            return need(fire_has_a_house, top) + need(fire_spares_stone, top)
        case Card.LIGHTNING:
            return ()
