"""Reading a question as one piece put on, or used against, another.

A wrong yes or no is worse than none, so every word must be accounted for: a piece's, or one of
`grammar.toml`. The words then have to fall into one of a few shapes.
"""

import re
from collections.abc import Iterator
from functools import cache

from attrs import Factory, define, frozen

from rulespec.book.lookup import Pair, Relation
from rulespec.rulebook.lookup import vocabulary
from rulespec.rulebook.lookup.lexicon import Concepts, Lexicon
from rulespec.rulebook.lookup.reading import ParsedQuestion
from rulespec.rulebook.lookup.scope import BEFORE_A_GAME

LONGEST = 24
"""In words."""

_OWNERS = ("mine", "yours", "theirs", "own", "either")
_MUTE = ("aside", "article", "last-word")
_NUMBERS = {"one", "two", "three"}
_TRANSITIVE = ("cover", "hit", "destroy", "pass", "stop")
_LETTERS = {"be": "b", "with": "w", "on": "o", "against": "a", "put": "P", "go": "G", "use": "U"}
_LETTERS |= {"over": "v"} | dict.fromkeys(_TRANSITIVE, "V")

# N is a piece. Each shape gives the relation, or None for the verb's own, and whether the target
# is named first.
_SHAPES: dict[str, tuple[Relation | None, bool]] = {
    "b?N[ov]N|NG[ov]N": ("go", False),  # Can wood go on straw?
    "PN[ov]N|Nb?P[ov]N|bNP[ov]N": ("put", False),  # Can wood be put on straw?
    "[ov]NPN|P[ov]NN|[ov]NNG": ("put", True),  # Sur la paille, peut-on poser du bois ?
    "UN[oa]N|Nb?U[oa]N|PNaN|NbPaN": ("use", False),  # Can I use a ram on a wall?
    "[bwU]?NVN": (None, False),  # Can wood cover straw?
    "VNwN|Nb+VwN|bNVwN": (None, True),  # Can straw be covered by wood?
}
_RELATIONS: dict[str, Relation] = {"cover": "go", "hit": "hit", "destroy": "destroy"}


@frozen
class Reading:
    pairs: tuple[Pair, ...]
    """More than one if it is unclear whose the pieces are."""
    is_inverted: bool
    """Whether it asks if the target stops the piece, so that success means no."""


@define
class _Phrase:
    """The words between two verbs or prepositions."""

    concepts: set[str] = Factory(set)
    owners: set[str] = Factory(set)


def read_pair(question: ParsedQuestion, game: str) -> Reading | None:
    if len(question.words) > LONGEST:
        return None
    shape, verb, implied = "", "", _Phrase()
    pieces: list[_Phrase] = []
    subject, phrase = _Phrase(), _Phrase()
    for concepts in (*_tokens(question, game), ("last-word",)):
        if concepts is None:
            return None
        named = {each for each in concepts if each not in (*_LETTERS, *_OWNERS, *_MUTE)}
        phrase.owners.update(each for each in concepts if each in _OWNERS)
        ends = ("last-word", "article") if phrase.concepts else ("last-word",)
        for role in (each for each in concepts if each in _LETTERS or each in ends):
            if phrase.concepts:
                shape += "N"
                pieces.append(phrase)
            else:
                subject.owners |= phrase.owners
            shape, phrase = shape + _LETTERS.get(role, ""), _Phrase()
            if role in _TRANSITIVE:
                verb, implied, named = role, _Phrase(named), set()
        if named & _NUMBERS and not phrase.concepts:
            return None  # "Three trebuchets" are not a trebuchet 3.
        phrase.concepts |= named
    if implied.concepts and len(pieces) == 1 and pieces[0].concepts != implied.concepts:
        # "Can I burn stone?" and "can stone burn?" both use fire.
        shape = "NVN" if re.fullmatch("VN|Nb?V", shape) else ""
        pieces.insert(0, implied)
    for pattern, (relation, is_swapped) in _SHAPES.items():
        if re.fullmatch(pattern, shape):
            piece, target = reversed(pieces) if is_swapped else pieces
            if implied.concepts and not implied.concepts <= piece.concepts:
                return None
            piece.owners = piece.owners or subject.owners
            whose = _same_owner(piece.owners, target.owners)
            if verb == "stop":
                piece, target = target, piece
            relation = relation or _RELATIONS.get(verb, "pass")
            both = frozenset(piece.concepts), frozenset(target.concepts)
            return Reading(
                tuple(Pair(both[0], relation, both[1], x) for x in whose), verb == "stop"
            )
    return None


def _same_owner(piece: set[str], target: set[str]) -> tuple[bool | None, ...]:
    if target == {"own"}:
        return (True,)
    if "own" in target:
        # "My own" and "his own" only stress the owner, who is the one acting if nobody else is.
        target = target - {"own"}
        if not piece:
            return (True, False) if target == {"theirs"} else (True,)
        if target in (piece, {"either"}):
            return (True,)
    if "own" in piece or "either" in piece | target or len(piece) > 1 or len(target) > 1:
        return (True, False)
    if piece == target == {"theirs"}:
        return (True, False)
    if piece and target:
        return (piece == target,)
    return (False,) if target == {"theirs"} else (None,)


def _tokens(question: ParsedQuestion, game: str) -> Iterator[Concepts | None]:
    """The concepts of each word or phrase, or None for one that was not understood."""
    lexicon, words = _lexicon(game, question.language), question.words
    at = 0
    while at < len(words):
        word = words[at]
        size, concepts = _next(lexicon, words, at)
        if word in BEFORE_A_GAME and words[at + 1 :]:
            length, following = _next(lexicon, words, at + 1)
            size, concepts = (length + 1, following) if following == ("name",) else (size, concepts)
        if concepts == ("name",):
            concepts = ("aside",)
        elif concepts in (("aside",), ("article",)) and word in question.guessed:
            concepts = None  # "Cnat" may be "can't".
        elif concepts and size > 1 and (first := lexicon.words.get(word)):
            # The glossary's "ma tour" is a watchtower, and mine.
            is_a_piece = not any(each in (*_LETTERS, *_OWNERS, *_MUTE) for each in concepts)
            concepts += tuple(each for each in first if is_a_piece and each in _OWNERS)
        yield concepts
        at += size


def _next(lexicon: Lexicon, words: tuple[str, ...], at: int) -> tuple[int, Concepts | None]:
    return lexicon.phrase(words, at) or (1, lexicon.concepts(words[at]))


@cache
def _lexicon(game: str, language: str) -> Lexicon:
    """One language alone, or else the French "t" would make "can't" into "can"."""
    grammars = vocabulary.grammar(), vocabulary.grammar(game)
    # A glossary's "cover" or "stop" is looser than the grammar's, so it must not be taken for it.
    glossaries = (
        {f"{name} loosely" if name in grammars[0] else name: words for name, words in each.items()}
        for each in (vocabulary.glossary(), vocabulary.glossary(game))
    )
    return Lexicon(language, (*glossaries, *grammars))
