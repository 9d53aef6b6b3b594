"""Enumerations that print as the notation spells them, and the seats' names."""

import re
from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import TypeVar

from rulespec.core.errors import InvalidInput

T = TypeVar("T")


class Word(IntEnum):
    """A word of a game. Members count from 0, so one can index a tuple with an item for each."""

    def __str__(self) -> str:
        return self.name.lower().replace("_", "-")

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __bool__(self) -> bool:
        # Otherwise the first member would be mistaken for "nothing".
        return True


class Label(Word):
    """A word that the notation writes in capitals, such as `NE` or `A3`."""

    def __str__(self) -> str:
        return self.name


def seat_name(seat: int) -> str:
    return f"P{seat + 1}"


def read_seat(word: str) -> int:
    if not re.fullmatch(r"[Pp][0-9]{1,9}", word):
        raise InvalidInput(f"{word!r} is not a seat: write P1, P2, ...")
    return int(word[1:]) - 1


def spellings(values: Iterable[T]) -> dict[str, T]:
    return {str(value).lower(): value for value in values}


def read_word(word: str, known: Mapping[str, T], what: str) -> T:
    """The value that `word` spells, in any letter case."""
    try:
        return known[word.lower()]
    except KeyError:
        raise InvalidInput(f"{word!r} is not {what}{did_you_mean(word, known)}") from None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(word.lower(), list(known), n=1)
    return f"; did you mean {close[0]!r}?" if close else ""
