"""Reading an edition file."""

import re
import unicodedata
from functools import partial
from typing import Any

from rulespec.core.errors import InvalidInput
from rulespec.core.rules import need, refuse_input
from rulespec.core.words import quoted, read_word
from rulespec.files.reading import AnyPath, expect_length, in_file, read_text
from rulespec.files.titles import report_passed_over
from rulespec.files.toml_text import MOST_TOML, TomlTable, parse_toml
from rulespec.forfort.cards import ARMY, CAMPS, EFFECTS, Card, Effect
from rulespec.forfort.editions.checking import check_edition, in_box_order, is_called_stand_in
from rulespec.forfort.editions.stand_in import STAND_IN_EDITION
from rulespec.forfort.geometry import LINES, Arrows
from rulespec.forfort.model import (
    LARGEST_DECK,
    MOST_ARMIES,
    MOST_TIMES,
    Deck,
    DeckCard,
    Edition,
    Lines,
    PowersBoard,
)
from rulespec.forfort.notation.moves import read_arrows, read_card
from rulespec.forfort.rules.setup import faces, is_deck
from rulespec.notation.header import at_line

FORMAT = 1
REACHING = (Effect.TREBUCHET, Effect.RAM)
"""The powers whose lines are on the board."""
_LONGEST_TEXT = 1_000


def load_edition(path: AnyPath) -> Edition:
    """The edition in a TOML file. An error names the file, the line and the cause."""
    with in_file(path):
        file = parse_toml(read_text(path, MOST_TOML))
        edition = _edition_in(file)
    report_passed_over(file.title, path)
    return edition


def read_edition(text: str) -> Edition:
    return _edition_in(parse_toml(text))


def _edition_in(file: TomlTable) -> Edition:
    if "format" in file.values:
        file.read("format", _check_format)
    file.allow(("format", "game", "name", "arrows", "cards", "powers"))
    if "game" in file.values:
        file.read("game", lambda game: read_word(_text(game, "game"), {"forfort": 0}, "Forfort"))
    name = file.read("name", lambda name: _text(name, "name"))
    back = file.read("arrows", _read_back) if "arrows" in file.values else None
    edition = Edition(
        name, _read_deck(file.table("cards"), back), _read_board(file.table("powers"))
    )
    # The deck and the board were checked line by line, so only the name can fail here.
    with at_line(file.line("name")):
        check_edition(edition)
    return STAND_IN_EDITION if is_called_stand_in(name) else edition


def _check_format(value: Any) -> None:
    if value not in (FORMAT, str(FORMAT)):
        raise InvalidInput(f"this rulespec reads edition files of format {FORMAT}, and no other")


def _read_deck(cards: TomlTable, back: Arrows | None) -> Deck:
    deck: list[DeckCard] = []
    seen: set[Card] = set()
    for face in cards.values:
        with at_line(cards.line(face)):
            card = read_card(face)
            if card.kind in CAMPS:
                raise InvalidInput("camps are not part of the deck: list only walls and Armies")
            if card in seen:
                raise InvalidInput(f"the card '{card}' is given twice: add up its counts")
            seen.add(card)
            deck += [DeckCard(card, each) for each in _read_backs(card, cards.values[face], back)]
    whole = in_box_order(tuple(deck))
    try:
        refuse_input(need(is_deck, whole))
    except InvalidInput as error:
        armies = faces(whole).count(ARMY)
        line = cards.line(str(ARMY)) if armies > MOST_ARMIES else cards.line()
        found = f"the deck has {len(whole)} cards, {armies} of them Armies"
        raise InvalidInput(f"{found}, but {error.message}", line, rule=error.rule) from None
    return whole


def _read_backs(card: Card, value: Any, back: Arrows | None) -> list[Arrows]:
    """One back for each copy of a card, from a count or from a list of backs."""
    count = len(value) if isinstance(value, list) else value
    count = _whole(count, f"the number of '{card}' cards", 0, LARGEST_DECK)
    if isinstance(value, list):
        return [_read_back(each) for each in value]
    if back is None and count:
        raise InvalidInput(
            f"'{card}' has no arrows: set 'arrows' above [cards], or list each copy's back"
        )
    return [back] * count if back else []


def _read_back(value: Any) -> Arrows:
    words = [_text(each, "arrows") for each in (value if isinstance(value, list) else [value])]
    if len(words) > 1 and any(len(read_arrows(each)) > 1 for each in words):
        raise InvalidInput(
            "these arrows look like several backs: give one here, or list each copy's in [cards]"
        )
    return read_arrows(" ".join(words))


def _read_board(board: TomlTable) -> PowersBoard:
    board.allow(map(str, EFFECTS))
    times, lines = [], []
    for effect in EFFECTS:
        power = board.table(str(effect))
        power.allow(("times", "lines") if effect in REACHING else ("times",))
        times.append(power.read("times", partial(_whole, what="times", low=1, high=MOST_TIMES)))
        if effect in REACHING:
            lines.append(power.read("lines", _read_lines))
    return PowersBoard(tuple(times), *lines)


def _read_lines(value: Any) -> Lines:
    if isinstance(value, str):
        value = value.replace(",", " ").split()
    numbers = value if isinstance(value, list) else [value]
    lines = sorted(_whole(each, "a line", min(LINES), max(LINES)) for each in numbers)
    if not lines or len(set(lines)) < len(lines):
        raise InvalidInput("lines must name at least one line, and none twice, as in [1, 2]")
    return tuple(lines)


def _whole(value: Any, what: str, low: int, high: int) -> int:
    if isinstance(value, str | float) and re.fullmatch(r"[0-9]{1,9}(\.0)?", str(value).strip()):
        value = int(float(value))
    if type(value) is not int or not low <= value <= high:
        found = quoted(str(value))
        raise InvalidInput(f"{what} must be a whole number from {low} to {high}, not {found}")
    return value


def _text(value: Any, what: str) -> str:
    if not isinstance(value, str):
        raise InvalidInput(f"{what} must be text in quotes, not {quoted(str(value))}")
    text = " ".join(value.split())
    # Normalising a long run of accents takes quadratic time.
    expect_length(text, what, _LONGEST_TEXT)
    return unicodedata.normalize("NFC", text)
