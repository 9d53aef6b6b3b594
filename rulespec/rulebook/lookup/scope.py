"""Telling whether a question is about something that these rules do not cover."""

import re
from collections import Counter

from rulespec.games import BUILT_IN
from rulespec.rulebook.lookup import vocabulary
from rulespec.rulebook.lookup.lexicon import Concepts
from rulespec.rulebook.lookup.reading import ParsedQuestion, foreign_translator, translator
from rulespec.rulebook.lookup.text import split

_ARTICLES = {"a", "an", "the", "my", "many", "le", "la", "l", "les", "un", "une", "du", "mon", "ma"}
BEFORE_A_GAME = {"in", "playing", "at", "au", "aux", "dans", "à"}
# "As in dominoes" does not make it a question on dominoes.
_COMPARING = {"like", "as", "unlike", "comme"}
# In words. In a longer story, an unknown word is seldom the point.
_SHORT = 12
# "+2" and "+4" are cards of another game, and signs are lost when text is cut into words.
_PLUS_CARD = re.compile(r"\+[24]\b")


def signs(question: ParsedQuestion) -> Counter[str]:
    """How many words of each heading of `elsewhere.toml` the question has."""
    read = list(foreign_translator().read(question.words, question.language))
    return Counter(
        sign
        for at, (written, found) in enumerate(read)
        if found and not _is_ours(written, found, question.language)
        for sign in found
        if sign != "other-game" or _COMPARING.isdisjoint(x for x, _ in read[max(at - 2, 0) : at])
        # A guess at a typo is too weak to be a hint as well.
        if sign != "hint" or written not in question.guessed
    )


def _is_ours(word: str, found: Concepts, language: str) -> bool:
    """Whether a word only resembles a sign: "castle" has the stem of "castling"."""
    listed = (entries[language] for entries in vocabulary.elsewhere().values())
    if " " in word or any(word in entries for entries in listed):
        return False
    # A name has no other forms, so a bowl is not bowling.
    return found == ("other-game",) or any(translator(x).concepts(word, language) for x in BUILT_IN)


def is_elsewhere(question: ParsedQuestion, *, named: bool, pieces: int) -> bool:
    """`named` is whether one of our games was named, and `pieces` counts that game's own words."""
    asked = signs(question.asked)
    if asked["other-topic"]:
        return True
    if named:
        # "In Forfort, can I stack walls as in Jenga?" is still about Forfort.
        return bool(asked["other-piece"] or asked["other-game"]) and not pieces
    if signs(question)["other-game"]:
        return True
    told = _telling(question, pieces)
    return bool(signs(told)["other-piece"]) or any(
        _PLUS_CARD.search(each.text) or _names_a_stranger(each.text, told, pieces)
        for each in told.sentences
    )


def is_doubtful(question: ParsedQuestion, pieces: int) -> bool:
    """Whether it hints at another subject, or names an unknown thing and none of ours."""
    told = _telling(question, pieces)
    strange = any(is_noun(word, told) for word in told.unknown)
    return signs(told)["hint"] > 0 or (strange and not pieces)


def _telling(question: ParsedQuestion, pieces: int) -> ParsedQuestion:
    """A story that has one of our pieces may mention anything else as well."""
    return question.asked if pieces else question


def turns_on_the_unknown(question: ParsedQuestion, subjects: int) -> bool:
    """Whether a word we do not know is what a short question is about: "can I feed my Army?"

    `subjects` counts the concepts in it that could tell one rule from another.
    """
    if subjects > 2 or len(question.words) > _SHORT:
        return False
    padded = ("", *question.words, "")
    return any(
        subjects < 2 or _is_a_thing(before, word, after)
        for before, word, after in zip(padded, padded[1:], padded[2:])
        if word in question.unknown and len(word) > 2
    )


def _is_a_thing(before: str, word: str, after: str) -> bool:
    """As in "can archers ..." and "the tornado", but not "can Jake ..." or "my pesky Army"."""
    if before in ("can", "do"):
        return word.endswith("s")
    pieces = (each for game in BUILT_IN for each in vocabulary.pieces(game).values())
    is_adjective = any(after in entries for each in pieces for entries in each.values())
    return before in _ARTICLES and not is_adjective


def is_noun(word: str, question: ParsedQuestion) -> bool:
    """Whether a word follows an article. If unknown, it is a thing that our games do not have."""
    pairs = zip(question.words, question.words[1:])
    return any(before in _ARTICLES and after == word for before, after in pairs)


def _names_a_stranger(text: str, question: ParsedQuestion, pieces: int) -> bool:
    """Whether it says "in Everdell": a word we do not know, where a game's name would be."""
    typed = [word for clause in text.split(",") for word in (*split(clause), "")]
    for before, word, after in zip(typed, typed[1:], [*typed[2:], ""]):
        if before.lower() in BEFORE_A_GAME and word.lower() in question.unknown:
            is_title = word.istitle() and before.lower() in ("in", "dans", "au") and after != "s"
            if is_title or not pieces:
                return True
    return False
