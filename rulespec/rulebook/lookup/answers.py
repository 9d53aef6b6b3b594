"""Choosing the answers to a question, among all the games."""

from unicodedata import normalize

from attrs import frozen

from rulespec.contract.game import AnyGame
from rulespec.core.bounds import expect
from rulespec.core.language import ENGLISH
from rulespec.core.rules import Rule
from rulespec.games import BUILT_IN, find_game, find_rule, game_names
from rulespec.rulebook.lookup.matching import Match, match, names
from rulespec.rulebook.lookup.outside import match_outside
from rulespec.rulebook.lookup.reading import ParsedQuestion, read_question
from rulespec.rulebook.lookup.scope import is_doubtful, is_elsewhere, turns_on_the_unknown
from rulespec.rulebook.lookup.verdicts import Verdict, verdict_on

MOST_ANSWERS = 3
LONGEST_QUESTION = 1000
"""In characters. The rest is not read."""

# The least score of an answer: with one of a game's pieces, with only its name, and with neither.
ENOUGH, ENOUGH_IF_NAMED, ENOUGH_IF_VAGUE = 0.2, 0.25, 0.32
# The least score when there is a sign of another subject.
ENOUGH_IF_DOUBTFUL = 0.4
# The least score when it has as many pieces of one game as of another: "armies in Asia".
ENOUGH_IF_MIXED = 0.6
# No rule accounts for much of a long story, so it needs only this share of those scores.
IN_A_STORY = 0.8
# The share of the best score that a further answer needs, and that another game needs.
RUNNER_UP, OTHER_GAME = 0.5, 0.7


@frozen
class Found:
    rules: tuple[Rule, ...]
    verdict: Verdict | None
    """Its rule is the first of `rules`."""


def ask(question: str, game: str | None = None) -> tuple[Rule, ...]:
    """Up to three rules that answer a question, best first; none if these rules do not answer it.

    >>> ask("can I burn my own hut?")[0].id
    'defifoo.colour-never-matters'
    >>> ask("how does castling work?")
    ()
    """
    return look_up(question, game).rules


def look_up(question: str, game: str | None = None, variant: AnyGame | None = None) -> Found:
    """With a `variant`, its rules decide and take the place of those that they replace."""
    expect(question, str, "a question")
    games = game_names() if game is None else (find_game(game).name,)
    text = _shortened(question)
    read = read_question(text)
    named = [each for each in BUILT_IN if names(read, each)]
    rules = _ranked(text, read, games, named, game)
    if variant:
        rules = tuple(find_rule(each.id, variant) for each in rules)
    # What was cut off may be a condition.
    tried = [x for x in games if x in named or not named if len(question) <= LONGEST_QUESTION]
    verdicts = [x for each in tried if (x := verdict_on(text, read, variant or find_game(each)))]
    verdict = verdicts[0] if len(verdicts) == 1 else None
    if verdict:
        # Beside a yes for wood on straw, the rule on straw would read as a no.
        rules = (verdict.rule, *(each for each in rules if each.id in verdict.ran))
    return Found(tuple(dict.fromkeys(rules))[:MOST_ANSWERS], verdict)


def _ranked(
    text: str, read: ParsedQuestion, games: tuple[str, ...], named: list[str], game: str | None
) -> tuple[Rule, ...]:
    outside = [x for x in games if x not in BUILT_IN and (game or not named)]
    # Another game answers if it is asked for, or if the question has a word that only it knows.
    matches = [match_outside(text, read.language, each) for each in outside]
    if fitting := [x for x in matches if (game or x.pieces) and x.score >= ENOUGH]:
        return _best(fitting)
    return _from_built_in(read, [x for x in games if x in BUILT_IN], named, game)


def language_of(question: str, likely: str = ENGLISH) -> str:
    return read_question(_shortened(question), likely).language


def _shortened(question: str) -> str:
    return normalize("NFKC", question[:LONGEST_QUESTION])[:LONGEST_QUESTION]


def _from_built_in(
    read: ParsedQuestion, games: list[str], named: list[str], game: str | None
) -> tuple[Rule, ...]:
    matches = [match(read, each) for each in games if each in named or not named]
    if not matches:
        return ()
    pieces = max(each.pieces for each in matches)
    if is_elsewhere(read, named=bool(named), pieces=pieces):
        return ()
    if turns_on_the_unknown(read, max(each.subjects for each in matches)):
        return ()
    enough = ENOUGH if pieces else ENOUGH_IF_NAMED if named or game else ENOUGH_IF_VAGUE
    if is_doubtful(read.asked if named else read, pieces):
        enough = ENOUGH_IF_DOUBTFUL
    if len(read.sentences) > 2:
        enough *= IN_A_STORY
    elif pieces and sum(each.pieces == pieces for each in matches) > 1:
        enough = ENOUGH_IF_MIXED
    return _best(matches) if any(each.score >= enough for each in matches) else ()


def _best(matches: list[Match]) -> tuple[Rule, ...]:
    # A game that has none of the pieces named cannot outscore one that has.
    matches = [each for each in matches if each.pieces and each.score >= ENOUGH] or matches
    top = max(each.score for each in matches)
    close = [each for each in matches if each.score >= OTHER_GAME * top]
    fitting = [each for each in close if each.pieces == max(other.pieces for other in close)]
    # Each game that fits gets its best answer in, before any game gets a second.
    firsts = [each.ranked[0] for each in fitting]
    others = [pair for each in fitting for pair in each.ranked[1:] if pair[0] >= RUNNER_UP * top]
    chosen = [*_by_score(firsts), *_by_score(others)][:MOST_ANSWERS]
    return tuple(rule for _, rule in _by_score(chosen))


def _by_score(scored: list[tuple[float, Rule]]) -> list[tuple[float, Rule]]:
    return sorted(scored, key=lambda each: -each[0])
