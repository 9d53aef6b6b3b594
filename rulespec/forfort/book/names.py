"""The pieces in the reader's language."""

from rulespec.core.language import N_, _
from rulespec.forfort.cards import TREBUCHETS, Card, Effect, Kind, Symbol, effect_of
from rulespec.forfort.geometry import DUNGEON, Heading, Target

_KINDS = {
    Kind.STRAIGHT: N_("straight"),
    Kind.ANGLE: N_("angle"),
    Kind.PROTECTED_STRAIGHT: N_("protected straight"),
    Kind.PROTECTED_ANGLE: N_("protected angle"),
    Kind.ARMY: N_("Army"),
    Kind.BUILDER_CAMP: N_("builder camp"),
    Kind.HELPING_CAMP: N_("helping camp"),
}
_EFFECTS = {
    Effect.TREBUCHET: N_("trebuchet"),
    Effect.SIEGE: N_("siege tower"),
    Effect.RAM: N_("ram"),
    Effect.MASON: N_("mason"),
    Effect.DRAWBRIDGE: N_("drawbridge"),
}
_HEADINGS = {
    Heading.NORTH: N_("north"),
    Heading.EAST: N_("east"),
    Heading.SOUTH: N_("south"),
    Heading.WEST: N_("west"),
}


def kind_name(kind: Kind) -> str:
    return _(_KINDS[kind])


def effect_name(effect: Effect) -> str:
    return _(_EFFECTS[effect])


def heading_name(heading: Heading) -> str:
    return _(_HEADINGS[heading])


def target_name(target: Target) -> str:
    return _("dungeon") if target == DUNGEON else str(target)


def symbol_name(symbol: Symbol) -> str:
    """`ram`, `trebuchet 2`."""
    if (effect := effect_of(symbol)) is None:
        return _("blank")
    number = f" {TREBUCHETS.index(symbol) + 1}" if symbol in TREBUCHETS else ""
    return effect_name(effect) + number


def ends_of(card: Card) -> str:
    """To follow a wall's name: ` (siege tower/blank)`, or nothing if it shows no symbol."""
    if card.left == card.right == Symbol.BLANK:
        return ""
    return f" ({symbol_name(card.left)}/{symbol_name(card.right)})"


def card_name(card: Card) -> str:
    """`Army`, `angle (siege tower/ram)`."""
    return kind_name(card.kind) + ends_of(card)
