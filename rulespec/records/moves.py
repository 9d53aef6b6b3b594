"""The moves of a record, as people type them."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

from attrs import Factory, define

from rulespec.contract.game import AnyGame
from rulespec.core.errors import InvalidInput
from rulespec.core.words import closest, folded, quoted, split_words
from rulespec.notation.french import hyphenating
from rulespec.notation.lines import Line
from rulespec.records.headers import without_colon

_LONGEST_NAME, _LONGEST_LINE = 3, 200
_LINKS = {
    *("plays", "puts", "places", "on", "onto", "at", "in", "to", "a", "an", "the"),
    *("joue", "pose", "place", "met", "en", "sur", "dans", "vers", "un", "une", "le", "la"),
    *("->", "=>", "\u2192"),
}
"""Words that make a sentence of a move, and change nothing in it."""
_ALSO_NAMES = ("Pierre", "Mason")


@define
class MoveReader:
    """Reads the moves of one record, in which each seat may go by one name."""

    game: AnyGame
    _names: dict[str, str] = Factory(dict)

    def read(self, line: Line) -> Any:
        if line.key is not None:
            text = f"{line.key.upper()} {line.value}"
        elif key := without_colon(line, self.game):
            raise InvalidInput(f"a header needs a colon; did you mean '{key}: ...'?")
        elif "=" in line.text.replace("=>", ""):
            raise InvalidInput(f"{quoted(line.text)} is neither a move nor a header ('key: value')")
        else:
            text = line.text
        try:
            return self._spelled(text)
        except InvalidInput:
            is_worth_trying = self.game.notation.french and len(text) < _LONGEST_LINE
            if is_worth_trying and (move := self._in_a_sentence(text)):
                return move
            raise

    def _in_a_sentence(self, text: str) -> Any:
        """The move in a line such as `P1 Ann plays stone on A1`, or None."""
        seat, *words = split_words(text) or [""]
        words = [word for word in words if folded(word) != "-"]
        for size in range(_LONGEST_NAME + 1):
            name = " ".join(words[:size])
            if not all(is_name(word, self.game) for word in words[:size]):
                break
            rest = hyphenating(self.game.notation.french)(" ".join(words[size:])).split()
            with suppress(InvalidInput):
                move = self._spelled(
                    " ".join([seat, *(x for x in rest if folded(x) not in _LINKS)])
                )
                if not name or self._names.setdefault(seat.lower(), name) == name:
                    return move
        return None

    def _spelled(self, text: str) -> Any:
        return interned(self.game, text) if len(text) < 100 else self.game.read_move(text)


def is_name(word: str, game: AnyGame) -> bool:
    """Whether a word can only be a player's name: it has a capital, and is like no game word."""
    known = game.notation.french
    return (
        bool(known)
        and word[:1].isupper()
        and re.sub("[-.'\u2019]", "", word).isalpha()
        and (word in _ALSO_NAMES or closest(word, [*known, *known.values()], 0.9) is None)
    )


def is_move(text: str, game: AnyGame) -> bool:
    try:
        MoveReader(game).read(Line(0, text))
    except InvalidInput:
        return False
    return True


@lru_cache(maxsize=8192)
def interned(game: AnyGame, text: str) -> Any:
    """One object for a move however many records hold it, so that it is checked only once."""
    return game.read_move(text)
