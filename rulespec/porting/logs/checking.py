"""Checking a port's own logs, records or JSON traces, one line at a time."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from attrs import define, field

from rulespec.core.errors import IllegalMove, InvalidInput
from rulespec.files import in_file
from rulespec.notation.header import at_line
from rulespec.porting.codec import json_values
from rulespec.porting.codec.game_codec import Codec, codec_named, codec_of
from rulespec.porting.logs.logged_game import LogFault, LoggedGame
from rulespec.porting.logs.reading import COMPARED, Entry, Log, games_in
from rulespec.porting.protocol.messages import read_value
from rulespec.records.reading import read_logged_record
from rulespec.verify.search.twins import Twins

Findings = Iterator[tuple[int, str]]
"""Each finding after the number of its line."""

_STEPS_A_REPORT = 50


@define
class Checker:
    """Counts what it has checked, over all files."""

    edition: Any = None
    games: int = 0
    moves: int = 0
    inferred: int = 0
    """Records with a shuffle left out, checked under one of the deals that fit their moves."""
    notice: str | None = None
    progress: Callable[[], None] = lambda: None
    """Called now and then while it works."""
    _twins: Twins = field(factory=Twins)

    def findings(self, file: str) -> Findings:
        """Raises `InvalidInput` where the file cannot be read."""
        with in_file(file):
            for log in games_in(file):
                yield from self.findings_in(log, file)

    def findings_in(self, log: Log, file: str) -> Findings:
        return self._record(log, file) if isinstance(log, str) else self._trace(log)

    def _record(self, text: str, file: str) -> Findings:
        try:
            record = read_logged_record(text, self.edition, file)
        except InvalidInput as error:
            if error.rule is None:
                raise
            self.games += 1
            yield error.line or 1, f"the set-up is refused: {error.message}"
            return
        guess = record.inferred
        self.inferred += guess is not None
        codec, number = codec_of(record.game, self.edition), 1
        self.games += 1
        try:
            logged = self._begin(codec, record.setup)
            for index, (number, move) in enumerate(zip(record.lines, record.moves)):  # noqa: B007
                if guess and guess.impossible_move == index:
                    self.moves += 1
                    raise LogFault(f"illegal move {IllegalMove(move, guess.broken)}")
                self._play(logged, move)
        except LogFault as finding:
            yield number, str(finding)

    def _trace(self, entries: Iterable[Entry]) -> Findings:
        codec, logged = None, None
        for number, entry in entries:
            try:
                with at_line(number):
                    if codec is None:
                        codec = codec_named(entry["game"], self.edition)
                        codec.expect_stamp(entry, "this game")
                        kind = "setup" if "setup" in entry else "state"
                        start = codec.read(kind, entry[kind])
                        self.games += 1
                        logged = self._begin(codec, start)
                    elif "game" in entry and codec_named(entry["game"]).game is not codec.game:
                        raise InvalidInput(f"this line is not of {codec.game.name}, as its game is")
                    elif "house_rules" in entry:
                        codec.expect_stamp(entry, "this line")
                    if logged is not None:
                        self._follow(codec, logged, entry)
            except LogFault as finding:
                logged = None
                yield number, str(finding)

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
        for key, kind in COMPARED.items():
            if key in entry:
                value = read_value(entry[key], codec, kind)
                logged.compare(key, value, _seat_of(entry, value) if key == "view" else 0)


def _seat_of(entry: dict[str, Any], view: Any) -> int:
    if (seat := entry.get("seat", getattr(view, "seat", None))) is None:
        raise InvalidInput('this game\'s view does not say whose it is, so the line needs a "seat"')
    return json_values.whole(seat, "seat")
