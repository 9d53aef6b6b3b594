"""The built-in edition. It is a STAND-IN: invented data, not the publisher's components."""

from rulespec.core.language import N_, _
from rulespec.core.rules import INFERRED, STAND_IN, rule
from rulespec.forfort.cards import ARMY, EFFECTS, Card, Kind, Symbol, in_order, shared
from rulespec.forfort.geometry import LINES, NE, SE, Arrows, E, N
from rulespec.forfort.model import DeckCard, Edition, PowersBoard, Setup, State
from rulespec.forfort.rules.setup import faces, turned

NOTICE = N_(
    "Stand-in edition: the cards' symbols, the arrows and the powers board are invented, "
    "not the publisher's."
)


@rule(
    "forfort.stand-in-cards",
    STAND_IN,
    "The stand-in's symbols",
    "We have not seen the cards, so which wall shows which symbol is invented, and that a deck "
    "shows each effect four times is our guess. Ten straight walls show one symbol each, five "
    "angles show two, and the other five angles and all protected walls show none.",
)
@rule(
    "forfort.three-armies",
    INFERRED,
    "Three Armies each",
    "The box's 124 cards make 31 for each of four players. After 24 walls and 4 camps that "
    "leaves 3 Armies, and so a deck of 27 cards.",
)
@rule(
    "forfort.symbols",
    INFERRED,
    "Symbols on walls",
    "The five effects are not cards of their own but symbols on the ends of walls.",
)
@rule(
    "forfort.components",
    INFERRED,
    "Each player's cards",
    "Each player has 10 straight walls, 10 angle walls, 2 straight and 2 angle walls protected by "
    "a watchtower, their Armies, 1 builder camp and 3 helping camps.",
)
def stand_in_cards() -> tuple[Card, ...]:
    return (
        Card(Kind.STRAIGHT, left=Symbol.TREBUCHET1),
        Card(Kind.STRAIGHT, right=Symbol.TREBUCHET3),
        Card(Kind.STRAIGHT, left=Symbol.SIEGE),
        Card(Kind.STRAIGHT, right=Symbol.SIEGE),
        Card(Kind.STRAIGHT, left=Symbol.RAM),
        Card(Kind.STRAIGHT, right=Symbol.RAM),
        Card(Kind.STRAIGHT, left=Symbol.MASON),
        Card(Kind.STRAIGHT, right=Symbol.MASON),
        Card(Kind.STRAIGHT, left=Symbol.DRAWBRIDGE),
        Card(Kind.STRAIGHT, right=Symbol.DRAWBRIDGE),
        Card(Kind.ANGLE, Symbol.TREBUCHET2, Symbol.SIEGE),
        Card(Kind.ANGLE, Symbol.SIEGE, Symbol.RAM),
        Card(Kind.ANGLE, Symbol.RAM, Symbol.MASON),
        Card(Kind.ANGLE, Symbol.MASON, Symbol.DRAWBRIDGE),
        Card(Kind.ANGLE, Symbol.DRAWBRIDGE, Symbol.TREBUCHET2),
    ) + (
        (Card(Kind.ANGLE),) * 5
        + (Card(Kind.PROTECTED_STRAIGHT),) * 2
        + (Card(Kind.PROTECTED_ANGLE),) * 2
        + (ARMY,) * 3
    )


@rule(
    "forfort.stand-in-arrows",
    STAND_IN,
    "The stand-in's arrows",
    "We have not seen the backs either. In the stand-in, every back points to N, NE, E and SE "
    "before it is turned.",
)
def stand_in_arrows() -> Arrows:
    return (N, NE, E, SE)


@rule(
    "forfort.stand-in-powers",
    STAND_IN,
    "The stand-in's powers board",
    "The powers board is missing from the text we have. In the stand-in each power acts once: the "
    "trebuchet's reaches every line, and each other power is its symbol's ordinary effect.",
)
def stand_in_powers() -> PowersBoard:
    return PowersBoard(times=(1,) * len(EFFECTS), trebuchet_lines=LINES, ram_lines=(1,))


STAND_IN_EDITION = Edition(
    name="stand-in",
    deck=tuple(DeckCard(shared(card), stand_in_arrows()) for card in stand_in_cards()),
    powers=stand_in_powers(),
)
"""The default edition, a **stand-in**: its symbols, arrows and powers board are invented."""


def notice(shown: State | Setup | Edition) -> str | None:
    """A warning for as long as an edition keeps any part of the stand-in's invented data."""
    edition = shown if isinstance(shown, Edition) else shown.edition
    # What the worked examples change in the stand-in is invented too, as their names say.
    if edition == STAND_IN_EDITION or edition.name.startswith(f"{STAND_IN_EDITION.name}-"):
        return NOTICE
    backs = {turned(stand_in_arrows(), quarter_turns) for quarter_turns in range(4)}
    kept = {
        _("the cards' symbols"): _with_symbols(edition) == _with_symbols(STAND_IN_EDITION),
        _("the arrows"): all(each.arrows in backs for each in edition.deck),
        _("the powers board"): edition.powers == stand_in_powers(),
    }
    if not any(kept.values()):
        return None
    fields = {"name": repr(edition.name), "parts": ", ".join(filter(kept.get, kept))}
    if all(kept.values()):
        return _(
            "A stand-in: the edition {name} keeps the stand-in's invented data for {parts}.",
            **fields,
        )
    return _(
        "Partly a stand-in: the edition {name} keeps the stand-in's invented data for {parts}.",
        **fields,
    )


def _with_symbols(edition: Edition) -> tuple[Card, ...]:
    return in_order(tuple(card for card in faces(edition.deck) if card != Card(card.kind)))
