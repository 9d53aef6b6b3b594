"""Why a cell of the coverage table cannot be filled."""

import re
from fnmatch import translate
from functools import cache

from attrs import astuple

from rulespec.contract.game import AnyGame
from rulespec.contract.parts import loaded
from rulespec.contract.porting import Gap, Porting
from rulespec.core.errors import InvalidInput
from rulespec.core.tracing import Function
from rulespec.games import all_rules
from rulespec.porting.coverage.contexts import Kind, contexts_for, kind_name, kinds_of
from rulespec.porting.coverage.observing import LISTED
from rulespec.porting.coverage.outcomes import RuleOutcome, is_judgement, lines_of
from rulespec.porting.coverage.reach import Reach, reach_of
from rulespec.porting.coverage.table import Coverage

OTHER_KIND = (
    "The rule's code cannot reach this outcome for the kinds of move that the context is about."
)
NO_POSITION = "A refused set-up or series has no position for a context to hold in."
NOT_FOUND = "Not found by the search, within the limit on the suite's size. It may be possible."


def reason_for(game: AnyGame, outcome: RuleOutcome, context: str) -> str | None:
    """Why no vector can fill a cell, or None if no reason is known."""
    kinds = _kinds_with(game, outcome)
    if not kinds:
        return NO_POSITION
    if not any(context in _contexts_of_kind(game, kind) for kind in kinds):
        return OTHER_KIND
    return next((why for names, why in _gaps(game, outcome) if names.match(context)), None)


def contradicted(coverage: Coverage) -> list[str]:
    """Each cell that has a vector though a reason says that it can have none."""
    reasons = ((cell, reason_for(coverage.game, *cell)) for cell in coverage.counts)
    return [f"'{row}' in {context}: {why}" for (row, context), why in reasons if why]


@cache
def _gaps(game: AnyGame, outcome: RuleOutcome) -> list[tuple[re.Pattern[str], str]]:
    if game.house_rules:  # What a game declares is only true of its own rules.
        return []
    porting: Porting = loaded(game.porting)
    if not isinstance(porting.gaps, tuple | list) or not all(map(_is_gap, porting.gaps)):
        raise InvalidInput(f"{game.title}'s Porting.gaps must be a tuple of Gap, made of texts")
    label = str(outcome).partition(".")[2]
    applying = (gap for gap in porting.gaps if _any_of(gap.outcomes).match(label))
    return [
        (_any_of(x.contexts, None), x.reason) for x in applying if not _any_of(x.but).match(label)
    ]


def _is_gap(gap: object) -> bool:
    return isinstance(gap, Gap) and all(isinstance(each, str) for each in astuple(gap))


@cache
def _any_of(patterns: str, bar: str | None = "|") -> re.Pattern[str]:
    return re.compile("|".join(map(translate, patterns.split(bar) or [""])))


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
    lines, code = lines_of(function, outcome), function.__code__

    def can_happen(kind: Kind) -> bool:
        roots = [_judging(game, kind)]
        if not is_judgement(outcome):
            # Other than with a verdict, a check is only run by another check.
            checks = [x for x in _checks(game) if x.__code__ in roots[0].returns]
            inside = [_inside(game, each) for each in checks if each is not function]
            roots = [*(inside if function in checks else roots), _acting(game, kind)]
        found = [each.returns[code] for each in roots if code in each.returns]
        return any(each is None or not lines or not lines.isdisjoint(each) for each in found)

    kinds = [kind for kind in kinds_of(game) if can_happen(kind)]
    is_refusal = outcome.words.startswith(("refuses", "objects"))
    return kinds + [()] * (not is_refusal and can_happen(()))


def _checks(game: AnyGame) -> list[Function]:
    return [rule.function for rule in all_rules(game) if rule.function and rule.refusal]


@cache
def _judging(game: AnyGame, kind: Kind) -> Reach:
    if kind:
        return reach_of(game, (game.rules.objections, None, kind))
    return reach_of(game, (game.rules.against_setup,), (game.rules.deal,), (game.series,))


@cache
def _acting(game: AnyGame, kind: Kind) -> Reach:
    if kind:
        return reach_of(game, (game.rules.resolve, None, kind))
    return reach_of(game, (game.rules.to_move,), (game.rules.outcome,), (game.seen_by,))


@cache
def _inside(game: AnyGame, check: Function) -> Reach:
    return reach_of(game, (check,))
