"""The rules' phrasings, read into terms ahead of time: `ask` takes 0.26 CPU seconds, not 0.48.

Each game's `book/words/prepared.json` is written when the package is built. It is only a shortcut.
A phrasing that it lacks is read afresh, and so is every one if the file is missing or stale.
"""

import json
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from zlib import crc32

from rulespec.core.rules import Rule
from rulespec.games import all_rules
from rulespec.rulebook.lookup import vocabulary
from rulespec.rulebook.lookup.reading import terms
from rulespec.rulebook.lookup.text import LANGUAGES, words

Prepared = dict[str, dict[str, str]]
"""For each language and phrasing, its terms, parted by spaces."""


def phrasings(rule: Rule) -> Iterator[tuple[str, str]]:
    """A rule's title, sentences and option, and each question on it, with the language."""
    for text in (rule.title, *rule.text.split(". ")):
        yield text, "en"
    if rule.option:
        yield f"the {rule.option} option", "en"
    for language, questions in vocabulary.questions_on(rule).items():
        for text in questions:
            yield text, language


def read_phrasings(rule: Rule, prepared: Prepared) -> Iterator[list[str]]:
    for text, language in phrasings(rule):
        known = prepared.get(language, {}).get(text)
        yield (_read(text, language, rule.game) if known is None else known).split()


def load(game: str) -> Prepared:
    try:
        stored = json.loads(path(game).read_bytes())
    except (OSError, ValueError):
        return {}
    return stored["terms"] if stored.get("made from") == checksum(game) else {}


def file_text(game: str) -> str:
    prepared: Prepared = {language: {} for language in LANGUAGES}
    for rule in all_rules(game):
        for text, language in phrasings(rule):
            prepared[language][text] = _read(text, language, game)
    stored = {"made from": checksum(game), "terms": prepared}
    return json.dumps(stored, ensure_ascii=False, indent=0, sort_keys=True) + "\n"


def checksum(game: str) -> int:
    """Changes with any word list, code or stemmer that bears on how phrasings are read."""
    lists = vocabulary.everyday(), vocabulary.glossary(), vocabulary.glossary(game)
    code = sorted(Path(__file__).parent.glob("*.py"))
    if (stemmers := find_spec("snowballstemmer")) and stemmers.origin:
        for language in ("english", "french"):
            code += Path(stemmers.origin).parent.glob(f"{language}*.py")
    return crc32(repr(lists).encode() + b"".join(each.read_bytes() for each in code))


def path(game: str) -> Path:
    return vocabulary.folder(game) / "prepared.json"


def _read(text: str, language: str, game: str) -> str:
    return " ".join(term for term, _ in terms(words(text), language, game))
