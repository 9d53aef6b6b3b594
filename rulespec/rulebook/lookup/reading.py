"""Reading a question: its language, its typos, and the terms it holds for each game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from attrs import frozen

from rulespec.core.language import ENGLISH
from rulespec.games import BUILT_IN
from rulespec.rulebook.lookup import vocabulary
from rulespec.rulebook.lookup.lexicon import Translator
from rulespec.rulebook.lookup.spelling import correct
from rulespec.rulebook.lookup.text import LANGUAGES, fold, sentences, stem, words

FILLER = "filler"
ORDINARY = "ordinary"
LOOKALIKE = "lookalike"
# A story has many words that we do not list, and a short one is seldom a typo: "forty" is no fort.
_LONG_WORD = 6


@frozen
class Sentence:
    text: str
    words: tuple[str, ...]
    """With the typos mended."""
    is_asked: bool
    """Whether it is the question itself, and not the story around it."""


@frozen
class ParsedQuestion:
    language: str
    sentences: tuple[Sentence, ...]
    guessed: frozenset[str]
    """Those of the words that were typed otherwise."""
    unknown: frozenset[str]
    """Those that no list has."""

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(word for each in self.sentences for word in each.words)

    @property
    def asked(self) -> "ParsedQuestion":
        """The question without its story."""
        kept = tuple(each for each in self.sentences if each.is_asked)
        there = {word for each in kept for word in each.words}
        return ParsedQuestion(self.language, kept, self.guessed & there, self.unknown & there)


@cache
def translator(game: str) -> Translator:
    return Translator((vocabulary.everyday(), vocabulary.glossary(), vocabulary.glossary(game)))


@cache
def foreign_translator() -> Translator:
    return Translator((vocabulary.elsewhere(),))


def terms(text: Sequence[str], language: str, game: str) -> Iterator[tuple[str, str]]:
    """Each term that counts, with the words it came from: a concept, or else `~` and a stem."""
    for written, concepts in translator(game).read(text, language):
        if concepts is None or ORDINARY in concepts or LOOKALIKE in concepts:
            yield "~" + stem(written, language), written
        elif FILLER not in concepts:
            for concept in concepts:
                yield concept, written


def is_concept(written: str, language: str, game: str) -> bool:
    """Whether a word or a whole phrase names something in a game."""
    return any(
        source == written and not is_plain(term)
        for term, source in terms(written.split(), language, game)
    )


def is_plain(term: str) -> bool:
    return term.startswith("~")


def read_question(text: str, likely: str = ENGLISH) -> ParsedQuestion:
    """`likely` is the language to take it for if its words would fit either."""
    typed = words(text)
    language = max(LANGUAGES, key=lambda each: (_fluency(typed, each), each == likely))
    parts = sentences(text)
    asked = [each for each in parts if "?" in each] or parts[-1:]
    read: list[Sentence] = []
    guessed: set[str] = set()
    unknown: set[str] = set()
    for part in parts:
        mended: list[str] = []
        for word in words(part):
            if _is_known(word, language):
                mended.append(word)
                if all(translator(g).concepts(word, language) == (LOOKALIKE,) for g in BUILT_IN):
                    unknown.add(word)
            elif (part in asked or len(word) >= _LONG_WORD) and (
                guess := correct(fold(word), _spellings(language))
            ):
                mended += guess
                guessed.update(guess)
            else:
                mended.append(word)
                unknown.add(word)
        read.append(Sentence(part, tuple(mended), part in asked))
    return ParsedQuestion(language, tuple(read), frozenset(guessed), frozenset(unknown))


def _fluency(text: Sequence[str], language: str) -> float:
    """How many of the words are this language's. One that only shares a stem counts for less."""
    lexicons = [translator(game).lexicons[language] for game in BUILT_IN]
    lexicons.append(foreign_translator().lexicons[language])
    return sum(
        1 if fold(word) in _spellings(language) else 0.6
        for word in text
        if fold(word) in _spellings(language) or any(each.inflected(word) for each in lexicons)
    )


def _is_known(word: str, language: str) -> bool:
    translators = [foreign_translator(), *map(translator, BUILT_IN)]
    return (
        word.isdigit()
        or fold(word) in _spellings(language)
        or word in foreign_translator().lexicons[language].phrase_words()
        or any(each.concepts(word, language) for each in translators)
    )


@cache
def _spellings(language: str) -> dict[str, int]:
    """Every word of a language that we list, and how often the questions on the rules use it."""
    found: dict[str, int] = {}
    for game in BUILT_IN:
        lexicon = translator(game).lexicons[language]
        found |= dict.fromkeys(map(fold, (*lexicon.words, *lexicon.phrase_words())), 0)
    for word in vocabulary.everyday()[LOOKALIKE][language]:
        found.pop(fold(word), None)
    for game in BUILT_IN:
        asked = [" ".join(each.get(language, ())) for each in vocabulary.questions(game).values()]
        for word, uses in Counter(words(" ".join(asked))).items():
            found[fold(word)] = found.get(fold(word), 0) + uses
    return found
