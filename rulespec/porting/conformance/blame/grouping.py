"""Grouping failures by their likely rule, so that one bug reads as one bug."""

import re
from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any

from attrs import Factory, define

from rulespec.core.rules import Rule, rules_of
from rulespec.porting.codec.game_codec import Codec
from rulespec.porting.conformance.blame.evidence import SINGLE_STEPS, Mistake, against, single_step
from rulespec.porting.conformance.blame.options import Mixup, mixups
from rulespec.porting.conformance.blame.ranking import Case, Confinement, Examples, Ranking
from rulespec.porting.conformance.blame.spectra import Passes, identity, passed_steps
from rulespec.porting.conformance.client import Failure, Verdict
from rulespec.porting.coverage.observing import observe

NAMED = 3
"""How many rules a group names: the likeliest, and the runners-up."""
_INDEX = r"\[[^]]*\]"


@define(eq=False)
class Group:
    """Failures with one likely cause. `rule` is None if that is the format and not a rule."""

    rule: Rule | None
    title: str
    failures: list[Failure] = Factory(list)
    related: list[Rule] = Factory(list)
    mixups: list[Mixup] = Factory(list)
    confinement: Confinement | None = None

    @property
    def example(self) -> Failure:
        """The easiest to read: a single step, from the rulebook if one of its examples fails."""

        def effort(failure: Failure) -> tuple[Any, ...]:
            cause = failure.cause
            shows = self.rule is not None and self.rule.id in failure.verdict.vector.shows
            is_long, size = cause.question.op not in SINGLE_STEPS, len(str(cause.question.request))
            return cause is not failure.verdict, is_long, not shows, size

        return min(self.failures, key=effort)


def blame(failures: list[Failure], passed: list[Verdict]) -> list[Group]:
    """The groups, largest first. With no failure, nothing is traced."""
    groups: list[Group] = []
    for codec in dict.fromkeys(failure.cause.question.codec for failure in failures):
        theirs = [each for each in failures if each.cause.question.codec is codec]
        right = [each for each in passed if each.question.codec is codec]
        groups += _Inquiry(codec, theirs, right).groups()
    return sorted(groups, key=lambda group: -len(group.failures))


def mistake_in(failure: Failure) -> Mistake:
    assert failure.cause.wrong is not None
    return Mistake(failure.cause.question, failure.cause.wrong)


class _Inquiry:
    def __init__(self, codec: Codec, failures: list[Failure], passed: list[Verdict]) -> None:
        self.codec, self.failures, self.passed = codec, failures, passed
        self.steps = {each: single_step(mistake_in(each)) for each in failures}
        self.cases: dict[Failure, Case] = {}

    def groups(self) -> list[Group]:
        found: dict[Rule | str, Group] = {}
        by_step: dict[Hashable, Case] = {}
        clueless = []
        for failure, step in self.steps.items():
            if cause := self._plain_cause(failure):
                group = Group(None, cause) if isinstance(cause, str) else Group(cause, cause.title)
                found.setdefault(cause, group).failures.append(failure)
                continue
            if (key := identity(step.question)) not in by_step:
                by_step[key] = Case(tuple(against(step)), set())
            if any(each.outcomes or each.nearest for each in by_step[key].evidence):
                self.cases[failure] = by_step[key]
                by_step[key].sources.update(failure.verdict.vector.sources)
            else:
                clueless.append(failure)
        groups = [*found.values(), *map(self._group, self._bugs())]
        for failure in clueless:
            self._without_a_clue(failure, groups).failures.append(failure)
        return groups

    @cached_property
    def passes(self) -> Passes:
        verdicts = [*self.passed, *(each.verdict for each in self.failures)]
        steps = {identity(step): step for each in verdicts for step in passed_steps(each)}
        # A port with a stale count is right when it is handed the state that it gets wrong in play.
        failed = {identity(each.question) for each in self.steps.values()}
        return Passes(step for key, step in steps.items() if key not in failed)

    @cached_property
    def examples(self) -> Examples:
        verdicts = [*self.passed, *(each.verdict for each in self.failures)]
        return Examples(self.codec.game, (each.vector for each in verdicts))

    @cached_property
    def working(self) -> set[str]:
        """The operations that the port gets right at least once."""
        return {each.question.op for each in self.passed} | {x.op for x in self.passes.steps}

    def _plain_cause(self, failure: Failure) -> Rule | str | None:
        """The rule, or the title of a fault of form, where the answer alone tells."""
        wrong, question = mistake_in(failure).wrong, failure.cause.question
        never_works = question.op in SINGLE_STEPS and question.op not in self.working
        if wrong.kind == "error" and never_works:
            return f"Every {question.op} request fails"
        if question.op == "edition":
            spoilt = [owner for each in wrong.differences for owner in each.owners]
            makers = self.codec.porting.edition_rules if failure.cause.vector.rules else ()
            maker = max(makers, key=lambda make: make() in spoilt, default=None)
            return rules_of(maker)[0] if maker and spoilt else "The port's copy of the edition"
        if (misfit := wrong.misfit) is None:
            return None
        if question.op == "view" and misfit.has_stray_key:
            # More than the view should hold. Its outermost rule says what stays out of it.
            for call in (call for call in reversed(observe(question).calls) if call.rules):
                return call.rules[0]
        # A null in a list is no fault of form: it is a card taken from an empty pile.
        if never_works or not (misfit.is_null and misfit.path.endswith("]")):
            return f"The form of {re.sub(_INDEX, '[]', misfit.path)}"
        return None

    def _ranked(self, cases: Iterable[Case]) -> Ranking:
        return Ranking(self.codec.game, list(cases), self.passes, self.examples)

    def _bugs(self) -> list[list[Case]]:
        """The likeliest rule takes the cases that it explains, and the rest are ranked again."""
        left = list(dict.fromkeys(self.cases.values()))
        bugs: list[list[Case]] = []
        named: dict[Rule, list[Case]] = {}
        while left:
            ranking = self._ranked(left)
            rule, taken = ranking.rules[0], ranking.explained()
            own = self._ranked(taken)
            # They are another bug only if a new rule accounts for them, and no earlier one does.
            earlier = [each for each in own.rules if each in named]
            if len(taken) > 1 and own.accounts_for_them(rule):
                earlier = list(filter(own.accounts_for_them, earlier))
            if earlier:
                named[earlier[0]] += taken
            else:
                bugs.append(taken)
                named = dict.fromkeys([rule, *own.rules[:NAMED]], taken) | named
            gone = set(taken)
            left = [case for case in left if case not in gone]
        return bugs

    def _group(self, cases: list[Case]) -> Group:
        ranking, own = self._ranked(cases), set(cases)
        failures = [failure for failure, case in self.cases.items() if case in own]
        steps = list({self.cases[each]: self.steps[each] for each in failures}.values())
        rules = ranking.rules[:NAMED]
        for rule in rules:
            if rule.option and (found := mixups(rule.option, steps, self.passes.steps)):
                return Group(rule, rule.title, failures, [x for x in rules if x is not rule], found)
        rule, *related = rules
        return Group(rule, rule.title, failures, related, confinement=ranking.confinement(rule))

    def _without_a_clue(self, failure: Failure, groups: list[Group]) -> Group:
        """A list or a count that ends in an error has most likely met a bug found elsewhere."""
        title = f"The operation {failure.cause.question.op}"
        alike = [x for x in groups if any(f.cause.wrong == failure.cause.wrong for f in x.failures)]
        ruled = [group for group in groups if group.rule or group.title == title]
        if not (alike or ruled):
            groups.append(Group(None, title))
        return max(alike or ruled or groups[-1:], key=lambda group: len(group.failures))
