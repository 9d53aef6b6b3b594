"""Why, and why not: a move or a game in words, told from the rule functions that ran."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import Any

from attrs import evolve, field, frozen

from rulespec.authoring.narration import plain_narration
from rulespec.book.narration import Call, Function, Narration, Sentence, said
from rulespec.contract.game import AnyGame
from rulespec.contract.parts import loaded
from rulespec.core.integers import with_ints
from rulespec.core.language import _
from rulespec.core.rules import Rule
from rulespec.core.tracing import trace
from rulespec.core.wording import worded
from rulespec.games import game_of
from rulespec.records import Record
from rulespec.rulebook.house_narration import under_house_rules

__all__ = ["Explanation", "Sentence", "explain_deal", "explain_move", "explain_record"]


@frozen(kw_only=True)
class Explanation:
    """A move in words, or the deal if `move` is None. `after` is None if the move is refused.

    `rule` is the rule that decides. `reasons` says why the move is or is not legal, `passed` lists
    the checks that it passes, and `events` is all that follows from it, the final score included.
    """

    move: Any
    legal: bool
    rule: Rule | None
    reasons: tuple[Sentence, ...] = ()
    passed: tuple[Rule, ...] = field(default=(), repr=False)
    events: tuple[Sentence, ...] = ()
    after: Any = field(default=None, repr=False)


def explain_deal(setup: Any, *, game: AnyGame | None = None) -> Explanation:
    """How a game starts. Give `game` for a variant."""
    game = game_of(setup, game)
    state = game.start(setup)
    events = _events(game, _ran(game, game.start, setup))
    return Explanation(move=None, legal=True, rule=None, events=events, after=state)


def explain_move(state: Any, move: Any, *, game: AnyGame | None = None) -> Explanation:
    """Whether a move is legal here and why, and if it is, what comes of it."""
    game = game_of(state, game)
    narration = _narration(game)
    move = with_ints(move, game.move_type)
    broken = game.broken_rules(state, move)
    judging = _ran(game, game.rules.objections, state, move)
    checks = list(_checks(narration, judging))
    ran = (rule for call in checks if call.result for rule in call.rules)
    told = partial(Explanation, move=move, passed=tuple(dict.fromkeys(x for x in ran if x.refusal)))
    if broken:
        reasons = tuple(_refusal(narration, rule, checks) for rule in broken)
        return told(legal=False, rule=broken[0], reasons=reasons)

    after = game.apply(state, move)
    following = _ran(game, game.rules.resolve, state, move) + _ran(game, game.outcome, after)
    events = _events(game, judging + following)
    reasons = tuple(filter(None, (_finding(narration, call) for call in checks)))
    deciding = next((rule for each in (*reasons[-1:], *events) for rule in each.rules), None)
    return told(legal=True, rule=deciding, reasons=reasons, events=events, after=after)


def explain_record(record: Record) -> Iterator[Explanation]:
    """The deal, then each move. A refused move is the last.

    If the deal was inferred, each sentence that may speak of a card that nobody saw says so.
    """
    told = explain_deal(record.setup, game=record.game)
    yield as_inferred(told, record)
    for move in record.moves:
        told = explain_move(told.after, move, game=record.game)
        yield as_inferred(told, record)
        if not told.legal:
            return


def narrate(game: AnyGame, function: Function, *arguments: Any) -> tuple[Sentence, ...]:
    """For the tools: what the rules do in any one call, such as `game.outcome(state)`."""
    return _events(game, _ran(game, function, *arguments))


def as_inferred(told: Explanation, record: Record) -> Explanation:
    """For the tools: an explanation that gives nothing of an inferred deal as known."""
    if not (record.inferred and (unseen := record.game.notation.unseen)):
        return told

    def marked(each: Sentence) -> Sentence:
        is_guess = any(rule.id in unseen.rules for rule in each.rules)
        return (
            evolve(each, text=_("In the inferred deal: {text}", text=each.text))
            if is_guess
            else each
        )

    if told.legal or not record.inferred.broken:
        reasons, events = (tuple(map(marked, each)) for each in (told.reasons, told.events))
        return evolve(told, reasons=reasons, events=events)
    # The guess may break rules that another deal would not.
    broken = record.inferred.broken
    found = {each.rules[0].id: each for each in told.reasons if marked(each) is each}
    reasons = tuple(found.get(rule.id) or said(f"{worded(rule).refusal}.", rule) for rule in broken)
    return evolve(told, rule=broken[0], reasons=(*reasons, said(_("No deal allows this move."))))


@cache
def _narration(game: AnyGame) -> Narration:
    if game.house_rules:
        return under_house_rules(_narration(game.standard), game.house_rules)
    if game.book.narration is None:
        return plain_narration(game)
    return loaded(game.book.narration)


def _ran(game: AnyGame, function: Function, *arguments: Any) -> tuple[Call, ...]:
    narration = _narration(game)
    also = (*narration.events, *narration.findings, *narration.helpers)
    return trace(function, *arguments, also=also).calls


def _events(game: AnyGame, calls: Iterable[Call]) -> tuple[Sentence, ...]:
    told = tuple(_told(_narration(game), calls))
    # A house rule has only its wording to say, however often it runs.
    return tuple(dict.fromkeys(told)) if game.house_rules else told


def _told(narration: Narration, parts: Iterable[Call | Sentence]) -> Iterator[Sentence]:
    for part in parts:
        if isinstance(part, Sentence):
            yield part
        else:
            teller = narration.events.get(part.function)
            yield from _told(narration, teller(part) if teller else part.calls)


def _checks(narration: Narration, calls: Iterable[Call]) -> Iterator[Call]:
    """What was asked of the move itself. What a check tries out to reach its answer is left out."""
    for call in calls:
        is_check = any(rule.refusal for rule in call.rules)
        if not is_check:
            yield from _checks(narration, call.calls)
        if is_check or call.function in narration.findings:
            yield call


def _finding(narration: Narration, call: Call) -> Sentence | None:
    words = narration.findings.get(call.function)
    return words(call) if words else None


def _refusal(narration: Narration, rule: Rule, checks: list[Call]) -> Sentence:
    refusal = said(f"{worded(rule).refusal}.", rule)
    for call in checks:
        if rule in call.rules and not call.result and (found := _finding(narration, call)):
            rules = tuple(dict.fromkeys(refusal.rules + found.rules))
            return Sentence(f"{refusal.text} {found.text}", rules)
    return refusal
