"""Answering from a game that is not built in.

The lists of typos and of other subjects were made for the built-in games, and would take this
game's own words for strangers. So a question is matched as it is typed.
"""

from rulespec.core.rules import Rule
from rulespec.core.words import folded
from rulespec.games import find_game
from rulespec.rulebook.lookup.index import Index
from rulespec.rulebook.lookup.matching import ORDINARY_WORD, Match
from rulespec.rulebook.lookup.reading import terms
from rulespec.rulebook.lookup.text import LANGUAGES, words


def without_name(text: str, game: str) -> list[str]:
    """The words of a question, less the game's title or name if it has them."""
    typed = list(words(text))
    for name in (list(words(folded(find_game(game).title))), [game]):
        for at in range(len(typed)):
            if [folded(each) for each in typed[at : at + len(name)]] == name:
                return typed[:at] + typed[at + len(name) :]
    return typed


def is_named(text: str, game: str) -> bool:
    return len(without_name(text, game)) < len(words(text))


def match_outside(text: str, game: str) -> Match:
    # Made afresh, since a notebook may have changed the game. It has few rules and words.
    index = Index(game)
    best: list[tuple[float, Rule]] = []
    for language in LANGUAGES:
        found = [term for term, _ in terms(without_name(text, game), language, game)]
        missed = ORDINARY_WORD * len(set(found) - index.weights.keys())
        ranked = sorted(index.scores(found, missed), key=lambda each: -each[0])
        if ranked and (not best or ranked[0][0] > best[0][0]):
            best = ranked
    return Match(game, best, pieces=0, subjects=0)
