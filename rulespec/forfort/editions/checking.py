"""What an edition must be before anything is played with it, however it was made."""

from attrs import evolve

from rulespec.core.bounds import expect
from rulespec.core.errors import InvalidInput
from rulespec.core.rules import need, refuse_input
from rulespec.core.words import folded, plain_spaces, quoted
from rulespec.forfort.cards import Symbol
from rulespec.forfort.editions.stand_in import STAND_IN_EDITION
from rulespec.forfort.model import DeckCard, Edition
from rulespec.forfort.rules.setup import is_deck

LONGEST_NAME = 60


def check_edition(edition: Edition) -> None:
    """Raise unless the edition is within the bounds that the proofs cover."""
    if edition is STAND_IN_EDITION:
        return
    expect(edition, Edition, "edition", bounds=False)
    refuse_input(need(is_deck, edition.deck))
    expect(edition, Edition, "edition")
    check_arrows(edition.deck, "edition.deck")
    for lines in (edition.powers.trebuchet_lines, edition.powers.ram_lines):
        if list(lines) != sorted(set(lines)):
            raise InvalidInput("the lines that a power reaches must be in order, without repeats")
    check_name(edition)


def check_arrows(deck: tuple[DeckCard, ...], path: str) -> None:
    for index, each in enumerate(deck):
        if list(each.arrows) != sorted(set(each.arrows)):
            raise InvalidInput(f"{path}[{index}].arrows must go clockwise from N, without repeats")


def check_name(edition: Edition) -> None:
    """Raise unless a record's line `edition: NAME` would give the name back, and tell the truth."""
    name = edition.name
    if not name_key(name) or len(name) > LONGEST_NAME:
        raise InvalidInput(f"an edition's name must have 1 to {LONGEST_NAME} characters")
    if "#" in name or not name.isprintable() or name != " ".join(plain_spaces(name).split()):
        raise InvalidInput(
            f"the name {quoted(name)} cannot stand in a record's header: "
            "use no '#', no control characters, and single spaces between words"
        )
    if is_called_stand_in(name) and not is_stand_in(edition):
        raise InvalidInput("this edition differs from the stand-in, so it needs a name of its own")


def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    return "".join(folded(name).replace("-", " ").replace("\u2019", "'").split())


def is_called_stand_in(name: str) -> bool:
    return name_key(name) == name_key(STAND_IN_EDITION.name)


def is_stand_in(edition: Edition) -> bool:
    """Whether an edition is the stand-in in all but its name."""
    deck = in_box_order(edition.deck)
    return evolve(edition, name=STAND_IN_EDITION.name, deck=deck) == STAND_IN_EDITION


def in_box_order(deck: tuple[DeckCard, ...]) -> tuple[DeckCard, ...]:
    """The canonical form of an edition's deck: by kind, then by symbol, with plain walls last."""

    def place(each: DeckCard) -> tuple[object, ...]:
        card = each.card
        shown = [symbol for symbol in (card.left, card.right) if symbol != Symbol.BLANK]
        return card.kind, not shown, shown, card.right, each.arrows

    return tuple(sorted(deck, key=place))
