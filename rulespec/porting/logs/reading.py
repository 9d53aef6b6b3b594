"""Cutting a log into its games, each of which can be checked without the others."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from rulespec.core.errors import InvalidInput
from rulespec.files import read_lines
from rulespec.files.reading import expect_length
from rulespec.notation.header import at_line
from rulespec.porting.codec import json_values
from rulespec.porting.codec.game_codec import expect_format
from rulespec.porting.codec.json_lines import Lines, objects_in, past_title
from rulespec.records import MOST_RECORD

Entry = tuple[int, dict[str, Any]]
"""An object of a JSON trace, after the number of its line."""
Log = str | Iterable[Entry]
"""One game: the text of a record, or its entries in a trace."""

COMPARED = {
    "state": "state",
    "view": "view",
    "to_move": "to_move",
    "legal": "moves",
    "outcome": "outcome",
}
"""What a line may say of the position, and the key of the protocol's answer that says the same."""
_KEYS = ("format", "game", "setup", "move", "seat", "house_rules", *COMPARED)
_FIRST_LINE = 'a game begins with "format", "game" and a "setup" or "state", but no "move"'


def games_in(file: str) -> Iterator[Log]:
    """At least one. A game's entries are read as they are asked for, and before the next game."""
    is_json, lines = past_title(enumerate(read_lines(file), start=1))
    if not is_json:
        yield _text(lines)
        return
    games = 0
    for games, entries in groupby(_entries(lines), itemgetter(0)):  # noqa: B007
        yield map(itemgetter(1), entries)
    if not games:
        raise InvalidInput("holds no game, so there is nothing to check")


def _text(lines: Lines) -> str:
    text = ""
    for _, line in lines:
        text += f"{line}\n"
        expect_length(text, "the record", MOST_RECORD)
    return text


def _entries(lines: Lines) -> Iterator[tuple[int, Entry]]:
    """Each with the number of its game."""
    games, awaits_state = 0, False
    for number, data in objects_in(lines):
        with at_line(number):
            entry = _entry(data)
            begins = _begins_a_game(entry, awaits_state)
            is_first_line = "move" not in entry and {"format", "game"} <= set(entry)
            if not (is_first_line if begins else games):
                raise InvalidInput(_FIRST_LINE)
        # In a run of whole documents, a state follows each move on a line of its own.
        if not entry.keys().isdisjoint(("setup", "move", "state", "outcome")):
            awaits_state = "game" in entry and not {"state", "outcome"} & set(entry)
        games += begins
        yield games, (number, entry)


def _entry(data: Any) -> dict[str, Any]:
    expect_format(data)
    entry = json_values.members(data, "the line", _KEYS)
    if "seat" in entry and "view" not in entry:
        raise InvalidInput('the line has a "seat" but no "view"')
    if set(entry) <= {"format", "game", "house_rules"}:
        raise InvalidInput(f"the line holds no {json_values.listing(['setup', 'move', *COMPARED])}")
    return entry


def _begins_a_game(entry: dict[str, Any], awaits_state: bool) -> bool:
    alone = "state" in entry and "move" not in entry
    return "setup" in entry or (alone and "game" in entry and not awaits_state)
