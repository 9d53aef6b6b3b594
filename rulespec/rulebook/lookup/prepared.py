"""The rules' phrasings, read into terms ahead of time, since reading them would double the wait.

`tools/lookup_prepare.py` writes each game's `book/words/prepared.json`. It is only a shortcut:
a phrasing that it lacks is read afresh, and so is every one if a word list has changed since.
"""

import json
from collections.abc import Iterator
from pathlib import Path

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
    prepared: Prepared = stored["terms"]
    return prepared if stored["word lists"] == vocabulary.checksum(game) else {}


def file_text(game: str) -> str:
    prepared: Prepared = {language: {} for language in LANGUAGES}
    for rule in all_rules(game):
        for text, language in phrasings(rule):
            prepared[language][text] = _read(text, language, game)
    stored = {"word lists": vocabulary.checksum(game), "terms": prepared}
    return json.dumps(stored, ensure_ascii=False, indent=0, sort_keys=True) + "\n"


def path(game: str) -> Path:
    return vocabulary.folder(game) / "prepared.json"


def _read(text: str, language: str, game: str) -> str:
    return " ".join(term for term, _ in terms(words(text), language, game))
