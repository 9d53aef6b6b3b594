"""Checking a port's own logs, records or JSON traces, one line at a time."""

import re
from collections.abc import Iterator
from importlib import import_module
from itertools import chain
from typing import Any

from attrs import define

from rulespec.core.errors import IllegalMove, InvalidInput
from rulespec.core.header import at_line
from rulespec.core.words import plain_spaces
from rulespec.files import in_file, read_lines
from rulespec.files.reading import expect_length
from rulespec.porting import strict
from rulespec.porting.differences import differences
from rulespec.porting.form import Form, expect_format, form_named, form_of
from rulespec.porting.json_lines import Lines, objects_in
from rulespec.records import MOST_RECORD, read_record

_KEYS = ("format", "game", "setup", "move", "state", "outcome")
_JSON = re.compile(r'\{(.*[:"]|\s*\}?$)|\[\s*([\[{\]]|$)')


class Finding(Exception):
    """Something in a log that the rules do not allow. It ends the checking of its game."""


@define
class Checker:
    """Counts what it has checked, over all files."""

    edition: Any = None
    games: int = 0
    moves: int = 0
    notice: str | None = None

    def findings(self, file: str) -> Iterator[tuple[int, str]]:
        """Each finding with its line. Raises `InvalidInput` where the file cannot be read."""
        with in_file(file):
            lines = enumerate(read_lines(file), start=1)
            first = next((each for each in lines if plain_spaces(each[1]).strip()), None)
            if first is None:
                raise InvalidInput("is empty, so there is nothing to check")
            games, lines_again = self.games, chain([first], lines)
            if _JSON.match(plain_spaces(first[1][:1000]).strip()):
                yield from self._trace(lines_again)
            else:
                yield from self._record(first[0], lines_again)
            if self.games == games:
                raise InvalidInput("holds no game, so there is nothing to check")

    def _record(self, first: int, lines: Lines) -> Iterator[tuple[int, str]]:
        text = "\n" * (first - 1)
        for _, line in lines:
            text += f"{line}\n"
            expect_length(text, "the record", MOST_RECORD)
        record = read_record(text, self.edition)
        form, number = form_of(record.game, self.edition), first
        self.games += 1
        try:
            state = self._audited(form, form.game.start(record.setup))
            for number, move in zip(record.lines, record.moves):  # noqa: B007
                state = self._after(form, state, move)
        except Finding as finding:
            yield number, str(finding)

    def _trace(self, lines: Lines) -> Iterator[tuple[int, str]]:
        form, state, awaits_state = None, None, False
        for number, data in objects_in(lines):
            try:
                with at_line(number):
                    expect_format(data)
                    entry = strict.at("the line", strict.members, data, (), _KEYS)
                    if set(entry) <= {"format", "game"}:
                        raise InvalidInput("the line holds no setup, move, state or outcome")
                    if _begins_a_game(entry, awaits_state):
                        form, state = self._form(entry), None
                        self.games += 1
                        state = self._begin(form, entry)
                    elif form is None:
                        raise InvalidInput(
                            'a trace begins with "format", "game" and a "setup" or "state"'
                        )
                    elif "game" in entry and form_named(entry["game"]).game is not form.game:
                        raise InvalidInput(f"this line is not of {form.game.name}, as its game is")
                    # In a run of whole documents, a state follows each move on a line of its own.
                    awaits_state = "game" in entry and not {"state", "outcome"} & set(entry)
                    if state is not None:
                        state = self._follow(form, state, entry)
            except Finding as finding:
                state = None
                yield number, str(finding)

    def _form(self, entry: dict[str, Any]) -> Form:
        strict.at("a game's first line", strict.members, entry, _KEYS[:2], _KEYS)
        if "move" in entry:
            raise InvalidInput("a game's first line cannot hold a move too")
        return form_named(entry["game"], self.edition)

    def _begin(self, form: Form, entry: dict[str, Any]) -> Any:
        kind = "setup" if "setup" in entry else "state"
        value = form.read(kind, entry[kind])
        try:
            state = form.game.start(value) if kind == "setup" else value
        except InvalidInput as error:
            raise Finding(f"the set-up is refused: {error.message}") from None
        return self._audited(form, state)

    def _follow(self, form: Form, state: Any, entry: dict[str, Any]) -> Any:
        move = form.read("move", entry["move"]) if "move" in entry else None
        if move is not None:
            state = self._after(form, state, move)
        for key in ("state", "outcome"):
            if key in entry:
                ours = state if key == "state" else form.game.outcome(state)
                theirs = (
                    None if key == "outcome" and entry[key] is None else form.read(key, entry[key])
                )
                if ours != theirs and (wrong := differences(form, ours, theirs)):
                    lines = "".join(f"\n  {each.line(form, key)}" for each in wrong[:6])
                    after = "" if move is None else f" after {move}"
                    raise Finding(f"the {key}{after} is not what the rules give:{lines}")
        return state

    def _after(self, form: Form, state: Any, move: Any) -> Any:
        self.moves += 1
        try:
            after = form.game.apply(state, move)
        except IllegalMove as illegal:
            raise Finding(f"illegal move {illegal}") from None
        if violated := import_module("rulespec.verify").audit_move(state, move):
            raise Finding(f"{move} violates {', '.join(violated)}")
        return self._audited(form, after)

    def _audited(self, form: Form, state: Any) -> Any:
        try:
            form.game.check_state(state)
        except InvalidInput as error:
            raise Finding(error.message) from None
        self.notice = self.notice or form.game.notice(state)
        if violated := import_module("rulespec.verify").audit(state):
            raise Finding(f"the position violates {', '.join(violated)}")
        return state


def _begins_a_game(entry: dict[str, Any], awaits_state: bool) -> bool:
    alone = "state" in entry and "move" not in entry
    return "setup" in entry or (alone and "game" in entry and not awaits_state)
