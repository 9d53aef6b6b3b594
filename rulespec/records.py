"""Game records: a header with every shuffle spelled out, then one move a line."""

from collections.abc import Iterator
from typing import Any

from attrs import field, frozen

from rulespec.core.errors import InvalidInput
from rulespec.core.header import Header, at_line
from rulespec.core.interface import Game
from rulespec.files.reading import AnyPath, in_file, read_text
from rulespec.games import find_game, game_of


@frozen
class Record:
    """A set-up and the moves played from it. `lines` says where in its text each move stood."""

    setup: Any
    moves: tuple[Any, ...] = field(default=(), converter=tuple)
    lines: tuple[int, ...] = field(default=(), eq=False, repr=False)

    @property
    def game(self) -> Game:
        return game_of(self.setup)

    def states(self) -> Iterator[Any]:
        """The position before the first move, then after each. Raises at an illegal move."""
        game = self.game
        state = game.start(self.setup)
        yield state
        for move in self.moves:
            state = game.apply(state, move)
            yield state


def read_record(text: str, edition: Any = None) -> Record:
    """Read a record's text. Its moves are read but not played, so they may be illegal."""
    entries: dict[str, tuple[int, list[str]]] = {}
    move_lines: dict[int, str] = {}
    for number, line in enumerate(text.split("\n"), start=1):
        words = line.partition("#")[0].split()
        if not words:
            continue
        if not words[0].endswith(":"):
            move_lines[number] = " ".join(words)
            continue
        key = words[0][:-1].lower()
        if move_lines:
            raise InvalidInput(f"the header {key!r} comes after the first move", number)
        if key in entries:
            raise InvalidInput(f"the header {key!r} is given twice", number)
        entries[key] = number, words[1:]
    header = Header(entries)
    game = header.read("game", lambda words: find_game(" ".join(words)))
    if game is None:
        raise InvalidInput("the header 'game:' is missing")
    setup = game.read_header(header, edition)
    moves = []
    for number, line in move_lines.items():
        with at_line(number):
            moves.append(game.read_move(line))
    return Record(setup, tuple(moves), tuple(move_lines))


def load_record(path: AnyPath, edition: Any = None) -> Record:
    """Read a record's file. An error names the file and the line."""
    with in_file(path):
        return read_record(read_text(path), edition)


def write_record(record: Record) -> str:
    """A record's canonical text."""
    game = record.game
    notice = game.notice(record.setup)
    lines = [f"# {notice}"] if notice else []
    lines += [f"game: {game.name}", *game.write_header(record.setup), "", *map(str, record.moves)]
    return "\n".join(lines) + "\n"
