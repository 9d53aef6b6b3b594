"""Game records: a header with every shuffle spelled out, then one move a line."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from attrs import evolve, field, frozen

from rulespec.contract.game import AnyGame
from rulespec.core.bounds import expect
from rulespec.core.errors import InvalidInput
from rulespec.core.options import option_values
from rulespec.core.validation import as_tuple, expect_move
from rulespec.core.words import closest, did_you_mean, folded, quoted, split_words
from rulespec.files.reading import AnyPath, expect_length, in_file, read_text
from rulespec.games import (
    BUILT_IN,
    as_played,
    find_game,
    game_names,
    game_of,
    variant_in_force,
)
from rulespec.notation.header import Header, at_line, is_seat
from rulespec.notation.lines import Line, record_lines

MOST_RECORD = 1_000_000
"""Characters in a record."""
MOST_TITLE = 1_000
"""Lines above `game:` that are neither blank nor comments."""
_LONGEST_MOVE = 7
"""Words after the seat. Every shuffle is longer."""
_HOUSE_RULES = "house-rules"


def _as_moves(moves: Iterable[Any]) -> tuple[Any, ...]:
    return as_tuple(moves, "moves")


def _stamp(game: AnyGame | None) -> str | None:
    return game.house_rules.fingerprint if game and game.house_rules else None


@frozen
class Record:
    """A set-up and the moves played from it. `lines` says where in its text each move stood.

    Give `game` if they were played in a variant, under house rules.
    """

    setup: Any
    moves: tuple[Any, ...] = field(default=(), converter=_as_moves)
    lines: tuple[int, ...] = field(default=(), eq=False, repr=False)
    _game: AnyGame | None = field(factory=variant_in_force, eq=_stamp, repr=False, kw_only=True)

    @property
    def game(self) -> AnyGame:
        """The game that was played. `game.name` says which it is."""
        found = game_of(self.setup, self._game)
        return found if self._game else found.standard

    def states(self) -> Iterator[Any]:
        """The position before the first move, then after each. Raises at an illegal move."""
        game = self.game
        state = game.start(self.setup)
        yield state
        for move in self.moves:
            state = game.apply(state, move)
            yield state


def load_record(path: AnyPath, edition: Any = None, *, game: AnyGame | None = None) -> Record:
    """Read a record's file. An error names the file and the line."""
    with in_file(path):
        return read_record(read_text(path, MOST_RECORD), edition, game=game)


def read_record(text: str, edition: Any = None, *, game: AnyGame | None = None) -> Record:
    """Read a record's text. Its moves are read but not played, so they may be illegal.

    A record made under house rules needs that variant as `game`, and no other record takes one.
    """
    expect(text, str, "a record's text")
    expect_length(text, "the record", MOST_RECORD)
    lines = list(record_lines(text))
    named, named_at = _game_of(lines[: MOST_TITLE + 1])
    game = as_played(named, game)
    start = next(n for n, line in enumerate(lines) if n == named_at or not _is_title(line, game))
    entries: dict[str, tuple[int, str]] = {}
    moves: dict[int, Any] = {}
    for line in lines[start:]:
        with at_line(line.number):
            if line.key is None or _is_seats_move(line.key, line.value, entries):
                moves[line.number] = _read_move(line, game)
            else:
                _expect_header(line.key, game, entries, bool(moves))
                entries[line.key] = line.number, line.value
    _expect_house_rules(game, entries.pop(_HOUSE_RULES, None), lines[named_at].number)
    setup = game.notation.read_header(Header(entries), edition)
    return Record(setup, tuple(moves.values()), tuple(moves), game=game)


def read_kept_record(text: str, game: AnyGame) -> Record:
    """For the tools: a record that came with the standard game, to be tried in this game."""
    return evolve(read_record(text, game=game.standard), game=game)


def _expect_house_rules(game: AnyGame, entry: tuple[int, str] | None, named_on: int) -> None:
    given = game.house_rules
    if entry is None and given:
        raise InvalidInput(
            "this is a record of the standard game: leave out the house rules or, to try its "
            f"moves under them, add the line '{_HOUSE_RULES}: {given}' after this one",
            named_on,
        )
    if entry is None:
        return
    line, needed = entry
    if not _is_stamp(needed):
        expected = f"'{_HOUSE_RULES}:' takes a name and a fingerprint, as rulespec writes them"
        raise InvalidInput(f"{expected}; begin a remark with '#'", line)
    if _stamp(game) != needed.split()[1].lower():
        others = f", not {given}" if given else ""
        raise InvalidInput(
            f"this record needs the house rules {needed}{others}: pass their file with "
            "--house-rules, or in Python game=load_house_rules(file)",
            line,
        )


def _is_stamp(value: str) -> bool:
    return re.fullmatch(r"[\w.-]+ [0-9a-fA-F]{12}", value) is not None


def write_record(record: Record) -> str:
    """A record's canonical text. Its set-up must be valid; its moves may be illegal."""
    if not isinstance(record, Record):
        raise InvalidInput(f"record must be a Record, not a {type(record).__name__}")
    game = record.game
    game.start(record.setup)
    for move in record.moves:
        expect_move(move, game.move_type)
        try:
            _interned(game, str(move))
        except InvalidInput as error:
            raise InvalidInput(f"the notation cannot spell this move: {error.message}") from None
    notice = game.notice(record.setup)
    lines = [f"# {notice}"] if notice else []
    lines += [
        f"game: {game.name}",
        *([f"{_HOUSE_RULES}: {game.house_rules}"] if game.house_rules else []),
        *game.notation.write_header(record.setup),
        "",
        *map(str, record.moves),
    ]
    return "\n".join(lines) + "\n"


def _game_of(lines: list[Line]) -> tuple[AnyGame, int]:
    """The game, and the index of the line that names it. A title may begin with `Game:` too."""
    refusal = None
    for index, line in enumerate(lines):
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


def _keys(game: AnyGame) -> list[str]:
    return [*game.notation.headers, *option_values(game.options_type)]


def _is_title(line: Line, game: AnyGame) -> bool:
    """Whether a line above `game:` can be passed over: no header or move was meant by it."""
    if line.key is not None:
        return not _is_like_header(line.key, line.value, game)
    with suppress(InvalidInput):
        game.read_move(line.text)
        return False
    key, equals, value = line.text.partition("=")
    key = "-".join(folded(key).split())
    # `P1 = Ann` says who played.
    if equals and not is_seat(key) and _is_like_header(key, value, game):
        return False
    return _without_colon(line, game) is None


def _is_like_header(key: str, value: str, game: AnyGame) -> bool:
    if is_seat(key) or key in _keys(game) or (key == _HOUSE_RULES and _is_stamp(value.strip())):
        return True
    # In `option: hit=top-card` the value is what follows the sign.
    words = split_words(folded(value).rpartition("=")[2])
    values = [value for each in option_values(game.options_type).values() for value in each]
    games = (game, *map(find_game, BUILT_IN))
    return (
        "-".join(words) in values
        or (all(map(is_seat, words)) and words != sorted(words))
        or closest(key, [key for each in games for key in _keys(each)], 0.8) is not None
    )


def _without_colon(line: Line, game: AnyGame) -> str | None:
    """The header whose key begins this line, though no colon follows it."""
    start = re.sub("[ =]", "-", folded(line.text[:100])) + "-"
    return next((key for key in _keys(game) if start.startswith(f"{key}-")), None)


def _read_move(line: Line, game: AnyGame) -> Any:
    if line.key is not None:
        return game.read_move(f"{line.key.upper()} {line.value}")
    if key := _without_colon(line, game):
        raise InvalidInput(f"a header needs a colon; did you mean '{key}: ...'?")
    if "=" in line.text:
        raise InvalidInput(f"{quoted(line.text)} is neither a move nor a header ('key: value')")
    return _interned(game, line.text) if len(line.text) < 100 else game.read_move(line.text)


@lru_cache(maxsize=8192)
def _interned(game: AnyGame, text: str) -> Any:
    """One object for a move however many records hold it, so that it is checked only once."""
    return game.read_move(text)


def _is_seats_move(key: str, value: str, earlier: dict[str, tuple[int, str]]) -> bool:
    """After a seat's shuffle, a short line such as `P1: straw A3` is that seat's move."""
    return is_seat(key) and key in earlier and len(split_words(value)) <= _LONGEST_MOVE


def _expect_header(
    key: str, game: AnyGame, earlier: dict[str, tuple[int, str]], late: bool
) -> None:
    if key not in ("game", _HOUSE_RULES, *_keys(game)) and not is_seat(key):
        hint = did_you_mean(key, ["game", *_keys(game)]) or "; begin a remark with '#'"
        raise InvalidInput(f"{quoted(key)} is not a header of {game.title}{hint}")
    if key == "game" and key in earlier and late:
        raise InvalidInput("a second game begins here: keep each game in a file of its own")
    if late:
        raise InvalidInput(f"the header {quoted(key)} comes after the first move")
    if key in earlier:
        first = earlier[key][0]
        raise InvalidInput(f"the header {quoted(key)} is given twice, first on line {first}")
