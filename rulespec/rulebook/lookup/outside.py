"""Answering from a game that is not built in.

The lists of typos and of other subjects were made for the built-in games, and would take this
game's own words for strangers. So a question is matched as it is typed.
"""

from rulespec.core.words import folded
from rulespec.games import BUILT_IN, find_game
from rulespec.rulebook.lookup.index import FORMS, PIECE, Index, Said, index
from rulespec.rulebook.lookup.matching import ORDINARY_WORD, Match
from rulespec.rulebook.lookup.reading import terms
from rulespec.rulebook.lookup.scope import BEFORE_A_GAME
from rulespec.rulebook.lookup.text import LANGUAGES, words

# Few rules have these, so in a small game they would outweigh what is asked about.
_ASKING = FORMS | {"who", "when", "how-many"}


def match_outside(text: str, language: str, game: str) -> Match:
    """Its `pieces` count the game's name, and the words that no built-in game's rule has."""
    typed = list(words(text))
    strange = {word for word in typed if _is_strange(word, language)}
    rest, is_named = _without_name(typed, game, strange)
    # Made afresh, since a notebook may have changed the game. It has few rules and words.
    rules = Index(game, plain_word=PIECE)
    matches = []
    for tried in LANGUAGES:
        found = [each for each in terms(rest, tried, game) if each[0] not in _ASKING]
        known = [(term, written) for term, written in found if term in rules.weights]
        scores = rules.scores([Said(found)], ORDINARY_WORD * (len(found) - len(known)))
        own = is_named + sum(written in strange for _, written in known)
        matches.append(Match(game, sorted(scores, key=lambda each: -each[0]), own, len(known)))
    return max(matches, key=lambda each: each.score)


def _is_strange(word: str, language: str) -> bool:
    read = [(term, game) for game in BUILT_IN for term, _ in terms([word], language, game)]
    return bool(read) and not any(term in index(game).weights for term, game in read)


def _without_name(typed: list[str], game: str, strange: set[str]) -> tuple[list[str], bool]:
    """An everyday word, such as "go", is a game's name only after a word such as "in"."""
    for name in (list(words(folded(find_game(game).title))), [game]):
        for at in range(len(typed)):
            there = typed[at : at + len(name)]
            is_name = strange.intersection(there) or (at and typed[at - 1] in BEFORE_A_GAME)
            if is_name and list(map(folded, there)) == name:
                return typed[:at] + typed[at + len(name) :], True
    return typed, False
