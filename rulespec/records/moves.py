"""The moves of a record, as people type them."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

from attrs import Factory, define

from rulespec.contract.game import AnyGame
from rulespec.core.errors import InvalidInput
from rulespec.core.words import closest, quoted
from rulespec.notation.lines import Line
from rulespec.records.headers import without_colon

_BARE_NAME = re.compile(r"([pP][0-9]+) (\S+) (.+)")


@define
class MoveReader:
    """Reads the moves of one record, in which each seat may go by one name."""

    game: AnyGame
    _names: dict[str, str] = Factory(dict)

    def read(self, line: Line) -> Any:
        if line.key is not None:
            return self.game.read_move(f"{line.key.upper()} {line.value}")
        if key := without_colon(line, self.game):
            raise InvalidInput(f"a header needs a colon; did you mean '{key}: ...'?")
        if "=" in line.text:
            raise InvalidInput(f"{quoted(line.text)} is neither a move nor a header ('key: value')")
        try:
            return self._spelled(line.text)
        except InvalidInput:
            found = _BARE_NAME.fullmatch(line.text)
            if found and is_name(found[2], self.game):
                with suppress(InvalidInput):
                    move = self._spelled(f"{found[1]} {found[3]}")
                    if self._names.setdefault(found[1].lower(), found[2]) == found[2]:
                        return move
            raise

    def _spelled(self, text: str) -> Any:
        return interned(self.game, text) if len(text) < 100 else self.game.read_move(text)


def is_name(word: str, game: AnyGame) -> bool:
    """Whether a word can only be a player's name: it has a capital, and is like no game word."""
    known = game.notation.french
    return (
        bool(known)
        and word[:1].isupper()
        and word.replace("-", "").isalpha()
        and closest(word, [*known, *known.values()], 0.9) is None
    )


def is_move(text: str, game: AnyGame) -> bool:
    try:
        game.read_move(text)
    except InvalidInput:
        return False
    return True


@lru_cache(maxsize=8192)
def interned(game: AnyGame, text: str) -> Any:
    """One object for a move however many records hold it, so that it is checked only once."""
    return game.read_move(text)
