"""Enumerations that print as the notation spells them, and the seats' names."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import lru_cache
from operator import index
from typing import TypeVar

from rulespec.core.errors import InvalidInput

T = TypeVar("T")

MOST_DIGITS = 100

_DASHES = dict.fromkeys([ord("_"), *range(0x2010, 0x2016), 0x2212], "-")
_SPACES = {
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF], ""),
}
_SPACED_SIGN = re.compile(" ?([:/@+]) ?")
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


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
    """A seat as people write it: seat 0 is `P1`."""
    return f"P{index(seat) + 1}"


def listed(items: Iterable[object]) -> str:
    """The items parted by spaces, or `none`."""
    return " ".join(map(str, items)) or "none"


def read_seat(word: str) -> int:
    if re.fullmatch(r"[pj]0*+[0-9]+", plain := folded(word)) is None:
        raise InvalidInput(f"{quoted(word)} is not a seat: write P1, P2, ...")
    if len(plain) > 1 + MOST_DIGITS:
        raise InvalidInput(f"a seat's number is too long: the limit is {MOST_DIGITS} digits")
    return int(plain[1:]) - 1


def split_words(text: str) -> list[str]:
    """The words of a move or a list, whatever spaces and commas were typed around them."""
    spaced = " ".join(plain_spaces(text).replace(",", " ").replace(";", " ").split())
    return _SPACED_SIGN.sub(r"\1", spaced.removesuffix(".")).split()


def spellings(values: Iterable[T]) -> dict[str, T]:
    return {str(value).lower(): value for value in values}


def with_french(known: Mapping[str, T], french: Mapping[str, str]) -> dict[str, T]:
    """The same spellings, and each French word whose English one is among them."""
    return {word: known[each] for word, each in french.items() if each in known} | dict(known)


def read_word(word: str, known: Mapping[str, T], what: str) -> T:
    """The value that `word` spells, in any letter case and with any accents."""
    try:
        return known[word if word in known else folded(word)]
    except KeyError:
        raise InvalidInput(f"{quoted(word)} is not {what}{_meant(word, known)}") from None


def _meant(word: str, known: Mapping[str, object]) -> str:
    """A hint in the notation's own letter case, which picks no number that was not typed."""
    start = folded(word[:100])
    keys = [key for key in known if key[:-1] == start and key[-1].isdigit()]
    # One wrong letter of two makes another word, as SO would make S.
    if not keys and len(word) > 2 and (close := closest(word, known)):
        keys = [close]
    spelled = (str(known[key]) if isinstance(known[key], Word) else key for key in keys)
    return f"; did you mean {' or '.join(map(repr, spelled))}?" if 0 < len(keys) <= 3 else ""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    close = closest(word, known)
    return "" if close is None else f"; did you mean {close!r}?"


def closest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    from difflib import get_close_matches

    close = get_close_matches(folded(word[:100]), list(known), n=1, cutoff=likeness)
    return close[0] if close else None


def folded(text: str) -> str:
    """Text without what typing varies: case, accents, invisible marks and kinds of dash."""
    if text.isascii():
        return text.lower().replace("_", "-")
    # One character at a time, since normalising a long run of accents takes quadratic time.
    return text.translate({ord(each): _folded_character(each) for each in set(text)})


@lru_cache(maxsize=1024)
def _folded_character(character: str) -> str:
    letters = unicodedata.normalize("NFKD", character).casefold().translate(_DASHES)
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))


def plain_spaces(text: str) -> str:
    """Text with an ordinary space for each non-breaking or other odd one, and none of no width."""
    return text if text.isascii() else text.translate(_SPACES)


def quoted(text: str) -> str:
    """A user's word for a message: short, in quotes, and with control characters spelled out."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def printable(text: str) -> str:
    """Text that can neither drive a terminal nor break XML. Line ends and tabs stay."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)
