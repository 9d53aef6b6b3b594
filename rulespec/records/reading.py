"""Reading a record's text: its title, its header and its moves."""

import re
from contextlib import suppress
from typing import Any

from attrs import evolve

from rulespec.contract.game import AnyGame
from rulespec.core.bounds import expect
from rulespec.core.errors import InvalidInput
from rulespec.core.words import closest, folded, quoted, read_seat, split_words
from rulespec.files.reading import AnyPath, expect_length, in_file, read_text
from rulespec.files.titles import report_passed_over
from rulespec.games import as_played, find_game, game_names
from rulespec.notation.header import Header, at_line, is_seat
from rulespec.notation.lines import Line, record_lines
from rulespec.record import Record
from rulespec.records.headers import (
    HOUSE_RULES,
    PLAYERS,
    UNNOTED,
    Entries,
    expect_header,
    expect_house_rules,
)
from rulespec.records.inferring import inferred, table_size
from rulespec.records.moves import MoveReader, is_move, is_name
from rulespec.records.titles import expect_no_setting, is_title

MOST_RECORD = 1_000_000
"""Characters in a record."""
MOST_TITLE = 1_000
"""Lines above `game:` that are neither blank nor comments."""
_LONGEST_MOVE = 7
"""Words after the seat. Every shuffle is longer."""
_LONGEST_SHUFFLE = 5_000
"""Characters, past which no further line is taken to continue it."""


def load_record(path: AnyPath, edition: Any = None, *, game: AnyGame | None = None) -> Record:
    """Read a record's file. An error names the file and the line."""
    with in_file(path):
        return _read(read_text(path, MOST_RECORD), edition, game, path)


def read_record(text: str, edition: Any = None, *, game: AnyGame | None = None) -> Record:
    """Read a record's text. Its moves may be illegal. Shuffles that it leaves out are inferred.

    A record made under house rules needs that variant as `game`, and no other record takes one.
    """
    expect(text, str, "a record's text")
    expect_length(text, "the record", MOST_RECORD)
    return _read(text, edition, game, None)


def read_logged_record(text: str, edition: Any, file: str) -> Record:
    """For the tools: a record that has been read from this file, which warnings then name."""
    return _read(text, edition, None, file)


def read_kept_record(text: str, game: AnyGame) -> Record:
    """For the tools: a record that came with the standard game, to be tried in this game."""
    return evolve(read_record(text, game=game.standard), game=game)


def _read(text: str, edition: Any, variant: AnyGame | None, file: AnyPath | None) -> Record:
    every = list(record_lines(text))
    lines = [line for line in every if not line.after_hash]
    named, named_at = _game_of(lines[: MOST_TITLE + 1])
    game = as_played(named, variant)
    start = next(n for n, line in enumerate(lines) if n == named_at or not is_title(line, game))
    entries, moves = _sorted_out(lines[start:], game)
    # `#1 P2 stone G6` is a numbered move if no move is written otherwise, and else a comment.
    hashed = [line for line in every if line.after_hash and is_move(line.text, game)]
    if hashed and not moves:
        body = [line for line in every if line.number >= lines[start].number]
        entries, moves = _sorted_out(body, game)
    title = []
    for line in lines[:start]:
        # `Players: 3` is obeyed wherever it stands, and other lines of the title may follow it.
        if line.key == PLAYERS and line.value[:1].isdigit() and game.notation.unseen:
            with at_line(line.number):
                expect_header(PLAYERS, game, entries, late=False)
            entries[PLAYERS] = line.number, line.value
        else:
            expect_no_setting(line, game, entries)
            title.append((line.number, line.text))
    expect_house_rules(game, entries.pop(HOUSE_RULES, None), lines[named_at].number)
    header = _header(entries, list(moves.values()), game)
    setup = game.notation.read_header(header, edition)
    record = Record(setup, tuple(moves.values()), tuple(moves), game=game)
    report_passed_over(title, file)
    unread = [(line.number, line.text) for line in hashed if line.number not in moves]
    report_passed_over(unread, file, "a comment")
    return inferred(record, header.unnoted) if header.unnoted else record


def _sorted_out(lines: list[Line], game: AnyGame) -> tuple[Entries, dict[int, Any]]:
    """The header's entries, and each move by the number of its line."""
    entries: Entries = {}
    moves: dict[int, Any] = {}
    reader, last = MoveReader(game), ""
    for line in lines:
        with at_line(line.number):
            if is_seat(last) and not moves and _continues(entries[last][1], line, game):
                first, cards = entries[last]
                # A line may have been broken at the hyphen in a card's name.
                entries[last] = first, cards + " " * (not re.search(r"\w-$", cards)) + line.text
            elif line.key is None or _is_seats_move(line, game, bool(moves) or line.key in entries):
                moves[line.number] = reader.read(line)
            else:
                expect_header(line.key, game, entries, bool(moves))
                entries[last := line.key] = line.number, line.value
    return entries, moves


def _continues(shuffle: str, line: Line, game: AnyGame) -> bool:
    """Whether a line is more of the shuffle above it. It is if it begins with a card."""
    if game.notation.unseen and len(shuffle) < _LONGEST_SHUFFLE:
        # The line may have been broken before or inside a name such as `mur d'angle`.
        parts = {part for name in game.notation.french if "-" in name for part in name.split("-")}
        for word in split_words(line.text)[:1]:
            if re.split("[-:/@'\u2019]", folded(word))[0] in parts:
                return not re.match(r"\w+ [0-9]", line.text)  # `Tour 1` is no siege tower.
            with suppress(InvalidInput):
                game.notation.unseen.read_card(word.partition("@")[0])
                return True
    return False


def _is_seats_move(line: Line, game: AnyGame, is_late: bool) -> bool:
    """A short line such as `P1: straw A3` is that seat's move, not its shuffle."""
    if not is_seat(line.key or "") or not (is_late or game.notation.unseen):
        return False
    is_short = len(split_words(line.value)) <= _LONGEST_MOVE
    return (is_late and is_short) or is_move(f"{line.key} {line.value}", game)


def _header(entries: Entries, moves: list[Any], game: AnyGame) -> Header:
    if game.notation.unseen is None:
        return Header(entries)
    players = table_size(game, entries, moves)
    noted = {
        key: entry
        for key, entry in entries.items()
        if not (is_seat(key) and _is_blank(entry, game))
    }
    seats = {read_seat(key) for key in noted if is_seat(key)}
    if not (moves or any(map(is_seat, entries)) or PLAYERS in entries):
        raise InvalidInput("the record has no move, and no line such as 'P1:' with a shuffle")
    unnoted = tuple(seat for seat in range(min(players, game.players[-1])) if seat not in seats)
    return Header(noted, unnoted)


def _is_blank(entry: tuple[int, str], game: AnyGame) -> bool:
    """Whether a seat's line gives no shuffle. It may give the player's name instead."""
    words = entry[1].split()
    is_only_a_name = len(words) <= 2 and all(is_name(word, game) for word in words)
    return is_only_a_name or folded(entry[1]) in UNNOTED or not any(map(str.isalnum, entry[1]))


def _game_of(lines: list[Line]) -> tuple[AnyGame, int]:
    """The game, and the index of the line that names it. A title may begin with `Game:` too."""
    refusal = None
    # `Jeu :` names the game only if no `game:` does.
    for index, line in sorted(enumerate(lines), key=lambda each: each[1].text[:1] in "jJ"):
        if line.key == "game":
            try:
                with at_line(line.number):
                    return find_game(" ".join(split_words(line.value))), index
            except InvalidInput as error:
                refusal = refusal or error
    if refusal:
        raise refusal
    expected = " or ".join(f"'game: {name}'" for name in game_names())
    for line in lines:
        words = folded(line.text[:100]).replace(":", " ").replace("=", " ").split()
        if words[1:] and words[1] in game_names() and closest(words[0], ["game"], 0.5):
            hint = f"did you mean 'game: {words[1]}'?"
            raise InvalidInput(f"{quoted(line.text)} does not name the game; {hint}", line.number)
    if not lines:
        raise InvalidInput(f"the record is empty: it should begin with {expected}")
    raise InvalidInput(f"this is not a record: no line says {expected}", lines[0].number)
