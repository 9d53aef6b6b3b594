"""Choosing the answers to a question, among all the games."""

from attrs import frozen

from rulespec.core.rules import Rule
from rulespec.games import find_game, game_names
from rulespec.rulebook.lookup import vocabulary
from rulespec.rulebook.lookup.index import index
from rulespec.rulebook.lookup.reading import Question, read_question, terms, translator
from rulespec.rulebook.lookup.scope import is_elsewhere, is_noun, signs

MOST_ANSWERS = 3
LONGEST_QUESTION = 1000
"""In characters. The rest is not read."""

NAME = "name"
"""The concept under which a game's glossary lists its names."""

# The weight of a word that no rule of a game has.
RIVAL_WORD, STRANGE_NOUN, STRANGE_WORD, ORDINARY_WORD, GUESS, HINT = 5.0, 6.0, 2.0, 0.5, 1.0, 3.0
# The least score of an answer: with one of the game's own words, and without.
ENOUGH, ENOUGH_IF_VAGUE = 0.22, 0.38
# The share of the best score that a further answer needs, and that another game needs.
RUNNER_UP, OTHER_GAME = 0.5, 0.7


@frozen
class Match:
    """How a question fits one game."""

    ranked: list[tuple[float, Rule]]
    pieces: int
    """How many of the question's words are this game's alone."""


def ask(question: str, game: str | None = None) -> tuple[Rule, ...]:
    """Up to three rules that answer a question, best first; none if these rules do not answer it.

    >>> ask("can I burn my own hut?")[0].id
    'defifoo.colour-never-matters'
    >>> ask("how does castling work?")
    ()
    """
    text = question[:LONGEST_QUESTION]
    read = read_question(text)
    named = [each for each in game_names() if NAME in _concepts(read, each)]
    games = [find_game(game).name] if game is not None else named or game_names()
    if named and not set(named) & set(games):
        return ()
    matches = [_match(read, each) for each in games]
    pieces = max(match.pieces for match in matches)
    if is_elsewhere(text, read, named=bool(named), pieces=pieces):
        return ()
    return _best(matches, ENOUGH if pieces or named or game else ENOUGH_IF_VAGUE)


def _concepts(question: Question, game: str) -> set[str]:
    return {term for term, _ in terms(question.words, question.language, game)}


def _without_name(question: Question, game: str) -> list[str]:
    read = translator(game).read(question.words, question.language)
    return [word for written, found in read if found != (NAME,) for word in written.split()]


def _match(question: Question, game: str) -> Match:
    found = list(terms(_without_name(question, game), question.language, game))
    own = vocabulary.pieces(game)
    missed = GUESS * len(question.guessed) + HINT * signs(question)["hint"]
    for term, written in dict(found).items():
        if term not in index(game).weights:
            missed += _weight_of_missed(written, question, game)
    pieces = {written for term, written in found if term in own}
    scores = index(game).scores([term for term, _ in found], missed)
    return Match(sorted(scores, key=lambda each: -each[0]), len(pieces))


def _weight_of_missed(word: str, question: Question, game: str) -> float:
    if word in question.unknown:
        return STRANGE_NOUN if is_noun(word, question) else STRANGE_WORD
    if translator(game).concepts(word, question.language):
        return ORDINARY_WORD
    if any(translator(other).concepts(word, question.language) for other in game_names()):
        return RIVAL_WORD
    return STRANGE_WORD


def _best(matches: list[Match], enough: float) -> tuple[Rule, ...]:
    ranked = sorted((each for match in matches for each in match.ranked), key=lambda each: -each[0])
    if not ranked or ranked[0][0] < enough:
        return ()
    top, winner = ranked[0]
    leading = next(match for match in matches if (top, winner) in match.ranked[:1])
    # Each game that fits about as well gets its best answer in, before any game gets a second.
    firsts = [
        match.ranked[0]
        for match in matches
        if match.ranked and match.ranked[0][0] >= OTHER_GAME * top
        if match.pieces >= leading.pieces
    ]
    fitting = {rule.game for _, rule in firsts}
    fitting |= {m.ranked[0][1].game for m in matches if m.ranked and m.pieces > leading.pieces}
    others = [
        (score, rule)
        for score, rule in ranked
        if (score, rule) not in firsts and rule.game in fitting and score >= RUNNER_UP * top
    ]
    chosen = sorted([*firsts, *others][:MOST_ANSWERS], key=lambda each: -each[0])
    return tuple(rule for _, rule in chosen)
