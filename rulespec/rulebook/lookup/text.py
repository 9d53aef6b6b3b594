"""Cutting text into words, and words down to their stems."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

LANGUAGES = ("en", "fr")

_WORD = re.compile(r"[^\W_]+")
_SENTENCE_END = re.compile(r"(?<=[.?!])[\s\"»”)]+|\n")
_SPELLED_OUT = {ord("œ"): "oe", ord("æ"): "ae"}


def split(text: str) -> list[str]:
    """The words of a text, in their own letter case."""
    return _WORD.findall(unicodedata.normalize("NFKC", text))


def words(text: str) -> list[str]:
    return split(text.lower())


def sentences(text: str) -> list[str]:
    return [each for each in _SENTENCE_END.split(text) if _WORD.search(each)]


def fold(word: str) -> str:
    """The word as typed without accents."""
    if word.isascii():
        return word
    letters = unicodedata.normalize("NFD", word.translate(_SPELLED_OUT))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=20_000)
def stem(word: str, language: str) -> str:
    """The same stem with or without accents."""
    root: str = _stemmer(language).stemWord(fold(word))
    # Without its accent, the ending of a French participle is only half removed.
    return root.rstrip("e") if language == "fr" and len(root) > 3 else root


@cache
def _stemmer(language: str) -> Any:
    import snowballstemmer

    return snowballstemmer.stemmer({"en": "english", "fr": "french"}[language])
