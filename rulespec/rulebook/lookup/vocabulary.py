"""The word lists: those of `words/` here, and each game's in its `book/words/`."""

import os
from functools import cache
from pathlib import Path

import tomli

from rulespec.core.rules import Rule
from rulespec.games import find_game

Lists = dict[str, dict[str, list[str]]]
"""For each heading of a file, its entries in each language."""


def glossary(game: str | None = None) -> Lists:
    """The words for each concept of a game, or for those that all games have."""
    return _read(folder(game) / "glossary.toml", ",") | (pieces(game) if game else {})


def pieces(game: str) -> Lists:
    """The concepts that show a question to be about this game."""
    return _read(folder(game) / "pieces.toml", ",")


def questions(game: str) -> Lists:
    """Ways to ask about each rule, under its id without the game's name."""
    return _read(folder(game) / "questions.toml", "\n")


def questions_on(rule: Rule) -> dict[str, list[str]]:
    return questions(rule.game).get(rule.id.partition(".")[2], {})


@cache
def subjects(game: str) -> dict[str, str]:
    """What each rule is about, under its id without the game's name."""
    path = folder(game) / "subjects.toml"
    return tomli.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def grammar(game: str | None = None) -> Lists:
    """The only words, beside the pieces', of a question that is answered yes or no."""
    return _read(folder(game) / "grammar.toml", ",")


def everyday() -> Lists:
    """Words that say nothing of which rule is meant."""
    return _read(folder(None) / "everyday.toml", None)


def elsewhere() -> Lists:
    """Words that show a question to be about something else."""
    return _read(folder(None) / "elsewhere.toml", ",")


@cache
def folder(game: str | None) -> Path:
    if game is None:
        return Path(__file__).parent / "words"
    return find_game(game).book.words or Path(os.devnull)


@cache
def _read(path: Path, separator: str | None) -> Lists:
    if not path.exists():
        # A game without word lists is still found by the wording of its rules.
        return {}
    return {
        heading: {
            language: [entry.strip() for entry in text.split(separator) if entry.strip()]
            for language, text in table.items()
        }
        for heading, table in tomli.loads(path.read_text(encoding="utf-8")).items()
    }
