"""How the cards of Défifoo Orange are drawn. Each has its own outline, and its name."""

from rulespec.book.svg import at, box, label, path, seat_colour
from rulespec.core.words import seat_name
from rulespec.defifoo.book.names import named
from rulespec.defifoo.model import Card, Revealed

WIDE, TALL, SHORT = 38, 50, 38

_ICONS = {
    Card.STRAW: path("M0-10 11 9H-11Z", "yellow edge") + path("M0-3V9M-2 0-5 9M2 0 5 9", "line"),
    Card.WOOD: path("M0-10 11-2H8V9H-8V-2H-11Z", "brown edge")
    + path("M-8-2H8M-8 2H8M-8 5.5H8", "line"),
    Card.STONE: path("M-10 9V-9H-6V-6H-2V-9H2V-6H6V-9H10V9Z", "grey edge")
    + path("M-10-1H10M-10 4H10M-4-1V4M4-1V4M0 4V9", "line"),
    Card.FIRE: path("M1-11C2-5 8-3 8 3A8 7 0 0 1-8 3C-8 0-6-3-4-5L-3 0C0-3-2-7 1-11Z", "red edge"),
    Card.LIGHTNING: path("M4-11-7 2H-1L-4 11 7-3H1Z", "yellow edge"),
}


def in_hand(card: Card | None) -> str:
    """A held card, or its back if the viewer may not know it."""
    if card is None:
        return box(0, 0, WIDE, SHORT, "soft") + label(WIDE / 2, 25, "?", "paper mid bold", 16)
    return (
        box(0, 0, WIDE, SHORT, "card faint")
        + at(WIDE / 2, 14, _ICONS[card])
        + label(WIDE / 2, 34, named(card), "mid", 9.5 if card == Card.LIGHTNING else 10.5)
    )


def on_board(top: Revealed, covered: int) -> str:
    owner = seat_name(top.owner) + (f" +{covered}" if covered else "")
    return (
        box(0, 0, WIDE, TALL, f"{seat_colour(top.owner)} edge")
        + label(WIDE / 2, 12, owner, "mid bold", 11)
        + at(WIDE / 2, 26, _ICONS[top.card])
        + label(WIDE / 2, 46, named(top.card), "mid", 10.5)
    )


def free_space(name: object) -> str:
    return box(0, 0, WIDE, TALL, "slot") + label(WIDE / 2, 29, name, "soft mid", 11)


def face_down(seat: int) -> str:
    """A card lying across a space, low enough to leave the house under it in sight."""
    back = box(0, 0, WIDE - 2, 16, "ink", 3)
    return at(0, 36, back, label(18, 12, f"{seat_name(seat)} ?", "paper mid bold", 11), turn=-6)
