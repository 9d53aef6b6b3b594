"""What the site's search knows of each rule: its everyday and French words, by weight."""

from functools import cache
from typing import Any

from rulespec.core.language import _
from rulespec.core.rules import Rule
from rulespec.core.wording import worded
from rulespec.games import find_game, find_rule
from rulespec.rulebook.lookup import search_words, vocabulary
from rulespec.rulebook.lookup.text import fold, stem, words
from rulespec.rulebook.sphinx.domain import Place

# Shared among the words of an id or a title, so that `ram` names "ram" better than "ram-range".
_NAMING_WEIGHT = 6


def rule_words(places: list[Place]) -> dict[str, Any]:
    return {"filler": sorted(_filler()), "rules": [_entry(place) for place in places]}


def _entry(place: Place) -> dict[str, Any]:
    rule = find_rule(place.id)
    shown = worded(rule)
    game = find_game(rule.game).title
    return {
        "id": rule.id,
        "page": place.page,
        "title": f"{shown.title} ({game})",
        "text": _("{name}: {text}", name=rule.standing.label, text=shown.text),
        "words": _weights(rule, game),
    }


def _weights(rule: Rule, game: str) -> dict[str, float]:
    weights = dict.fromkeys(_telling(" ".join([game, rule.text, *search_words(rule.id)])), 1.0)
    for name in (rule.id.partition(".")[2], rule.title):
        naming = _telling(name)
        alike = {each for word in naming for each in _synonyms(rule.game, word)}
        for word in sorted(alike.union(naming)):
            share = _NAMING_WEIGHT / len(naming) * (1 if word in naming else 0.7)
            weights[word] = round(weights.get(word, 1) + share, 1)
    return weights


def _telling(text: str) -> list[str]:
    return [word for word in map(fold, words(text)) if word not in _filler()]


@cache
def _filler() -> frozenset[str]:
    by_language = vocabulary.everyday()["filler"]
    return frozenset(fold(word) for language in by_language.values() for word in language)


@cache
def _concepts(game: str) -> list[tuple[set[str], set[str]]]:
    """For each concept, its English stems and all its single words. The game's own come first."""
    return [
        (
            {stem(each, "en") for each in concept.get("en", ()) if " " not in each},
            {fold(each) for language in concept.values() for each in language if each.isalpha()},
        )
        for glossary in (vocabulary.glossary(game), vocabulary.glossary())
        for concept in glossary.values()
    ]


def _synonyms(game: str, word: str) -> set[str]:
    root = stem(word, "en")
    matching = [alike for stems, alike in _concepts(game) if root in stems]
    return next((alike for alike in matching if word in alike), matching[0] if matching else set())
