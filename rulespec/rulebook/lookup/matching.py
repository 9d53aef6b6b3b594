"""How well a question fits one game."""

from attrs import frozen

from rulespec.core.rules import Rule
from rulespec.games import BUILT_IN
from rulespec.rulebook.lookup import vocabulary
from rulespec.rulebook.lookup.fitted import reordered
from rulespec.rulebook.lookup.index import FORMS, Said, index
from rulespec.rulebook.lookup.reading import (
    ParsedQuestion,
    Sentence,
    is_concept,
    is_plain,
    terms,
    translator,
)
from rulespec.rulebook.lookup.scope import is_noun, signs

NAME = "name"
"""The concept under which a game's `pieces.toml` lists its names."""

EVERYWHERE = {"card", "game", "play"}
"""Concepts that a question on any subject may have."""

# What a sentence of a story weighs beside the question itself, with a piece in it and without.
STORY, ASIDE = 0.6, 0.4

# What counts against every rule of a game, on the scale of the index's weights.
ORDINARY_WORD = 0.5
GUESSED_WORD = 1.0
STRANGE_WORD = 2.0
STRANGE_NOUN = 6.0
OTHER_GAMES_WORD = 5.0
HINT = 3.0


@frozen
class Match:
    game: str
    ranked: list[tuple[float, Rule]]
    pieces: int
    """How many of the question's words are for pieces of this game alone."""
    subjects: int
    """How many of its concepts could tell one rule from another."""

    @property
    def score(self) -> float:
        return self.ranked[0][0] if self.ranked else 0


def names(question: ParsedQuestion, game: str) -> bool:
    return any(term == NAME for term, _ in terms(question.words, question.language, game))


def match(question: ParsedQuestion, game: str) -> Match:
    language = question.language
    said = said_in(question, game)
    found = [term for each in said for term in each.terms]
    if names(question, game) and all(term in FORMS or term == "play" for term, _ in found):
        # "What is Forfort?" is best answered by how it is won.
        found = [("goal", "")]
        said = [Said(found)]
    subjects = {term for term, _ in found if not is_plain(term)} - FORMS - EVERYWHERE
    if not subjects and _is_beside_the_point([term for term, _ in found], game):
        return Match(game, [], 0, 0)

    others = [each for each in BUILT_IN if each != game]
    pieces = {
        written
        for term, written in found
        if term in vocabulary.pieces(game)
        and not any(is_concept(written, language, other) for other in others)
    }
    # A story is full of words that no rule has, and only the question's own count against it.
    asked = question.asked
    missed = GUESSED_WORD * len(asked.guessed) + HINT * signs(asked)["hint"]
    for term, written in dict(x for each in said if each.weight == 1 for x in each.terms).items():
        if term not in index(game).weights:
            missed += _weight_of_missed(written, asked, game, others)
    scores = index(game).scores(said, missed)
    return Match(game, reordered(scores, said, game), len(pieces), len(subjects))


def said_in(question: ParsedQuestion, game: str) -> list[Said]:
    return [_said(each, question.language, game) for each in question.sentences]


def _said(sentence: Sentence, language: str, game: str) -> Said:
    read = translator(game).read(sentence.words, language)
    unnamed = [word for written, found in read if found != (NAME,) for word in written.split()]
    found = list(terms(unnamed, language, game))
    has_a_piece = any(term in vocabulary.pieces(game) for term, _ in found)
    return Said(found, 1 if sentence.is_asked else STORY if has_a_piece else ASIDE)


def _is_beside_the_point(found: list[str], game: str) -> bool:
    """Whether a question with no subject of ours, as "can we talk in the game?", has another."""
    if len(found) < 3 and EVERYWHERE.isdisjoint(found):
        # "How do ports work?" shares only its form with our questions.
        return True
    return any(is_plain(term) and term not in index(game).weights for term in found)


def _weight_of_missed(word: str, question: ParsedQuestion, game: str, others: list[str]) -> float:
    if word in question.unknown:
        return STRANGE_NOUN if is_noun(word, question) else STRANGE_WORD
    if word.isdigit() or " " in word or translator(game).concepts(word, question.language):
        return ORDINARY_WORD
    if any(is_concept(word, question.language, other) for other in others):
        return OTHER_GAMES_WORD
    return STRANGE_WORD
