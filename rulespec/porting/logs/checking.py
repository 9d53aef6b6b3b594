"""Checking a port's own logs, records or JSON traces, one line at a time."""

from collections.abc import Callable, Iterator
from typing import Any

from attrs import define, field

from rulespec.core.errors import InvalidInput
from rulespec.files import in_file, read_lines
from rulespec.files.reading import expect_length
from rulespec.notation.header import at_line
from rulespec.porting.codec import json_values
from rulespec.porting.codec.game_codec import Codec, codec_named, codec_of, expect_format
from rulespec.porting.codec.json_lines import Lines, objects_in, past_title
from rulespec.porting.logs.logged_game import LogFault, LoggedGame
from rulespec.porting.protocol.messages import read_value
from rulespec.records import MOST_RECORD, read_record
from rulespec.verify.search.twins import Twins

_COMPARED = {
    "state": "state",
    "view": "view",
    "to_move": "to_move",
    "legal": "moves",
    "outcome": "outcome",
}
"""What a line may say of the position, and the key of the protocol's answer that says the same."""
_KEYS = ("format", "game", "setup", "move", "seat", "house_rules", *_COMPARED)
_STEPS_A_REPORT = 250
_FIRST_LINE = 'a game begins with "format", "game" and a "setup" or "state", but no "move"'


@define
class Checker:
    """Counts what it has checked, over all files."""

    edition: Any = None
    games: int = 0
    moves: int = 0
    notice: str | None = None
    progress: Callable[[], None] = lambda: None
    """Called now and then while it works."""
    _twins: Twins = field(factory=Twins)

    def findings(self, file: str) -> Iterator[tuple[int, str]]:
        """Each finding with its line. Raises `InvalidInput` where the file cannot be read."""
        with in_file(file):
            games = self.games
            is_json, lines = past_title(enumerate(read_lines(file), start=1))
            yield from self._trace(lines) if is_json else self._record(lines)
            if self.games == games:
                raise InvalidInput("holds no game, so there is nothing to check")

    def _record(self, lines: Lines) -> Iterator[tuple[int, str]]:
        text = ""
        for _, line in lines:
            text += f"{line}\n"
            expect_length(text, "the record", MOST_RECORD)
        try:
            record = read_record(text, self.edition)
        except InvalidInput as error:
            if error.rule is None:
                raise
            self.games += 1
            yield error.line or 1, f"the set-up is refused: {error.message}"
            return
        if record.inferred:
            raise InvalidInput("a log must give every shuffle; 'rulespec replay' can do without")
        codec, number = codec_of(record.game, self.edition), 1
        self.games += 1
        try:
            logged = self._begin(codec, record.setup)
            for number, move in zip(record.lines, record.moves):  # noqa: B007
                self._play(logged, move)
        except LogFault as finding:
            yield number, str(finding)

    def _trace(self, lines: Lines) -> Iterator[tuple[int, str]]:
        codec, logged, awaits_state = None, None, False
        for number, data in objects_in(lines):
            try:
                with at_line(number):
                    entry = _entry(data)
                    if _begins_a_game(entry, awaits_state):
                        codec = self._codec(entry)
                        kind = "setup" if "setup" in entry else "state"
                        start = codec.read(kind, entry[kind])
                        self.games, awaits_state = self.games + 1, kind == "setup"
                        logged = self._begin(codec, start)
                    elif codec is None:
                        raise InvalidInput(_FIRST_LINE)
                    elif "game" in entry and codec_named(entry["game"]).game is not codec.game:
                        raise InvalidInput(f"this line is not of {codec.game.name}, as its game is")
                    elif "house_rules" in entry:
                        codec.expect_stamp(entry, "this line")
                    # In a run of whole documents, a state follows each move on a line of its own.
                    if not entry.keys().isdisjoint(("setup", "move", "state", "outcome")):
                        awaits_state = "game" in entry and not {"state", "outcome"} & set(entry)
                    if logged is not None:
                        self._follow(codec, logged, entry)
            except LogFault as finding:
                logged = None
                yield number, str(finding)

    def _codec(self, entry: dict[str, Any]) -> Codec:
        if "move" in entry or not {"format", "game"} <= set(entry):
            raise InvalidInput(_FIRST_LINE)
        codec = codec_named(entry["game"], self.edition)
        codec.expect_stamp(entry, "this game")
        return codec

    def _begin(self, codec: Codec, start: Any) -> LoggedGame:
        self.notice = self.notice or codec.game.notice(start)
        self._tick()
        return LoggedGame(codec, start, self._twins)

    def _play(self, logged: LoggedGame, move: Any) -> None:
        self.moves += 1
        self._tick()
        logged.play(move)

    def _tick(self) -> None:
        if (self.games + self.moves) % _STEPS_A_REPORT == 0:
            self.progress()

    def _follow(self, codec: Codec, logged: LoggedGame, entry: dict[str, Any]) -> None:
        if "move" in entry:
            self._play(logged, codec.read("move", entry["move"]))
        for key, kind in _COMPARED.items():
            if key in entry:
                value = read_value(entry[key], codec, kind)
                logged.compare(key, value, _seat_of(entry, value) if key == "view" else 0)


def _seat_of(entry: dict[str, Any], view: Any) -> int:
    if (seat := entry.get("seat", getattr(view, "seat", None))) is None:
        raise InvalidInput('this game\'s view does not say whose it is, so the line needs a "seat"')
    return json_values.whole(seat, "seat")


def _entry(data: Any) -> dict[str, Any]:
    expect_format(data)
    entry = json_values.members(data, "the line", _KEYS)
    if "seat" in entry and "view" not in entry:
        raise InvalidInput('the line has a "seat" but no "view"')
    if set(entry) <= {"format", "game", "house_rules"}:
        raise InvalidInput(
            f"the line holds no {json_values.listing(['setup', 'move', *_COMPARED])}"
        )
    return entry


def _begins_a_game(entry: dict[str, Any], awaits_state: bool) -> bool:
    alone = "state" in entry and "move" not in entry
    return "setup" in entry or (alone and "game" in entry and not awaits_state)
