"""Why a cell of the coverage table cannot be filled."""

import re
from fnmatch import translate
from functools import cache

from rulespec.contract.game import AnyGame
from rulespec.contract.parts import loaded
from rulespec.contract.porting import Porting
from rulespec.games import all_rules
from rulespec.porting.coverage.contexts import Kind, contexts_for, kind_name, kinds_of
from rulespec.porting.coverage.observing import LISTED
from rulespec.porting.coverage.outcomes import RuleOutcome, is_judgement, lines_of
from rulespec.porting.coverage.reach import Reach, reach_of

OTHER_KIND = (
    "The rule's code cannot reach this outcome for the kinds of move that the context is about."
)
NO_POSITION = "A series or a refused set-up has no position for a context to hold in."
NOT_FOUND = "Not found by the search, within the limit on the suite's size. It may be possible."


def reason_for(game: AnyGame, outcome: RuleOutcome, context: str) -> str | None:
    """Why no vector can fill a cell, or None if no reason is known."""
    kinds = _kinds_with(game, outcome)
    if not kinds:
        return NO_POSITION
    if not any(context in _contexts_of_kind(game, kind) for kind in kinds):
        return OTHER_KIND
    return next((why for names, why in _gaps(game, outcome) if names.match(context)), None)


@cache
def _gaps(game: AnyGame, outcome: RuleOutcome) -> list[tuple[re.Pattern[str], str]]:
    porting: Porting = loaded(game.porting)
    label = str(outcome).partition(".")[2]
    applying = (gap for gap in porting.gaps if _any_of(gap.outcomes).match(label))
    return [(_any_of(gap.contexts), gap.reason) for gap in applying]


@cache
def _any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, patterns)))


@cache
def _contexts_of_kind(game: AnyGame, kind: Kind) -> set[str]:
    others = {kind_name(each) for each in kinds_of(game) if each != kind}
    return {each.name for each in contexts_for(game, kind)} - others


@cache
def _kinds_with(game: AnyGame, outcome: RuleOutcome) -> list[Kind]:
    """The kinds of move that can have the outcome. The empty kind is any other question."""
    if outcome.words == LISTED:
        return [()]
    function = next(rule.function for rule in all_rules(game) if rule.id == outcome.rules[0])
    assert function is not None
    lines, is_judging = lines_of(function, outcome), is_judgement(outcome)

    def can_happen(kind: Kind) -> bool:
        reached = _reach(game, kind, is_judging).returns
        if function.__code__ not in reached:
            return False
        returns = reached[function.__code__]
        return returns is None or not lines or not lines.isdisjoint(returns)

    kinds = [kind for kind in kinds_of(game) if can_happen(kind)]
    return kinds + [()] * (can_happen(()) and not outcome.words.startswith(("refuses", "objects")))


@cache
def _reach(game: AnyGame, kind: Kind, is_judging: bool) -> Reach:
    rules = game.rules
    if kind:
        phases = [rules.objections] if is_judging else [rules.objections, rules.resolve]
        return reach_of(game, *((each, None, kind) for each in phases))
    starting = [(rules.deal,), (rules.against_setup,), (game.dealing.check_setup,)]
    looking = [(rules.to_move,), (rules.outcome,), (game.seen_by,)]
    return reach_of(game, *starting, *([] if is_judging else looking))
