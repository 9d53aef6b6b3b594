"""Grouping failures by their likely rule, so that one bug reads as one bug.

The observation that best separates the wrong answers from the right ones names a rule and takes
the failures it occurs in. That is repeated on the rest, preferring rules that are already blamed.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from attrs import Factory, define

from rulespec.core.rules import Rule, rules_of
from rulespec.core.tracing import Function
from rulespec.games import all_rules, find_rule
from rulespec.porting.codec.game_codec import Codec
from rulespec.porting.conformance.blame.evidence import Observation, suspected, vouched_for
from rulespec.porting.conformance.blame.options import Mixup, mixups
from rulespec.porting.conformance.blame.ranking import Clues, Ranking
from rulespec.porting.conformance.client import Failure, Verdict
from rulespec.porting.protocol.messages import Question
from rulespec.porting.vectors.traces import deep_trace

_SINGLE_STEPS = ("start", "apply", "view", "outcome", "series")
_CLOSE = 0.9
"""The share of the best score that makes another rule worth naming too."""
_INDEX = r"\[[^]]*\]"


@define(eq=False)
class Group:
    """Failures with one likely cause. `rule` is None if that is the format and not a rule."""

    rule: Rule | None
    title: str
    failures: list[Failure] = Factory(list)
    related: list[Rule] = Factory(list)
    mixups: list[Mixup] = Factory(list)

    @property
    def example(self) -> Failure:
        """The easiest to read: a single step, from the rulebook if one of its examples fails."""

        def effort(failure: Failure) -> tuple[Any, ...]:
            cause = failure.cause
            shows = self.rule is not None and self.rule.id in cause.vector.shows
            is_long, size = cause.question.op not in _SINGLE_STEPS, len(str(cause.question.request))
            return cause is not failure.verdict, is_long, not shows, size

        return min(self.failures, key=effort)


def blame(failures: list[Failure], passed: list[Verdict]) -> list[Group]:
    """The groups, largest first."""
    groups: list[Group] = []
    for codec in dict.fromkeys(failure.cause.question.codec for failure in failures):
        theirs = [each for each in failures if each.cause.question.codec is codec]
        right = [each for each in passed if each.question.codec is codec]
        groups += _Inquiry(codec, theirs, right).groups()
    return sorted(groups, key=lambda group: -len(group.failures))


def _of_views(question: Question) -> Function | None:
    """The outermost rule function behind a view, if the game has one."""
    calls = deep_trace(question.codec.game, question.answer).calls
    return next((call.function for call in reversed(calls) if call.rules), None)


class _Inquiry:
    def __init__(self, codec: Codec, failures: list[Failure], passed: list[Verdict]) -> None:
        self.codec, self.failures, self.passed = codec, failures, passed
        self.working = {verdict.question.op for verdict in passed}
        self.found: dict[Any, Group] = {}

    def groups(self) -> Iterator[Group]:
        left = self._by_option([each for each in self.failures if not self._by_form(each)])
        clues = {failure: suspected(failure.cause) for failure in left}
        # Tracing is the slow part, and moves say little of the scoring rules.
        ops = {each.cause.question.op for each, observed in clues.items() if observed}
        ops = (ops | {"apply"} if ops - {"outcome", "series"} else ops) & set(_SINGLE_STEPS)
        steps = [each.question for each in self.passed if each.question.op in ops]
        if ops == {"outcome"}:
            # A few moves are enough to clear a rule that scoring shares with play.
            steps += [each.question for each in self.passed if each.question.op == "apply"][::10]
        self._by_rule(clues, Counter(e for question in steps for e in vouched_for(question)))
        for failure in clues:
            self._without_a_clue(failure).failures.append(failure)
        for group in self.found.values():
            self._prefer_the_example_that_fails(group)
            self._prefer_the_wording_that_fits(group)
            self._relate_the_examples_that_fail(group)
            yield group

    def _group(self, key: Any) -> Group:
        """The group of a rule function, or one with this title."""
        if key not in self.found:
            rule, *siblings = (None,) if isinstance(key, str) else rules_of(key)
            title = key if rule is None else rule.title
            self.found[key] = Group(rule, title, related=[each for each in siblings if each])
        return self.found[key]

    def _by_form(self, failure: Failure) -> bool:
        wrong, question = failure.cause.wrong, failure.cause.question
        assert wrong is not None
        key: Any = None
        never_works = question.op in _SINGLE_STEPS and question.op not in self.working
        if wrong.kind == "error" and never_works:
            key = f"Every {question.op} request fails"
        elif question.op == "edition" and not (wrong.differences and failure.cause.vector.rules):
            key = "The port's copy of the edition"
        elif misfit := wrong.misfit:
            if question.op == "view" and misfit.has_stray_key and (rule := _of_views(question)):
                # More than the view should hold. Its outermost rule says what stays out of it.
                key = rule
            elif never_works or not (misfit.is_null and misfit.path.endswith("]")):
                # A null in a list is no fault of form: it is a card taken from an empty pile.
                key = f"The form of {re.sub(_INDEX, '[]', misfit.path)}"
        if key is not None:
            self._group(key).failures.append(failure)
        return key is not None

    def _without_a_clue(self, failure: Failure) -> Group:
        """A list or a count that ends in an error has most likely met a bug found elsewhere."""
        alike = [
            group
            for group in self.found.values()
            if any(each.cause.wrong == failure.cause.wrong for each in group.failures)
        ]
        ruled = [group for group in self.found.values() if group.rule]
        if alike or ruled:
            return max(alike or ruled, key=lambda group: len(group.failures))
        return self._group(f"The operation {failure.cause.question.op}")

    def _by_option(self, failures: list[Failure]) -> list[Failure]:
        causes = list({each.cause.question.id: each.cause for each in failures}.values())
        for mixup in mixups(self.codec, causes, self.passed):
            rules = [rule for rule in all_rules(self.codec.game) if rule.option == mixup.option]
            told = {verdict.question.id for verdict in mixup.verdicts}
            if taken := [each for each in failures if each.cause.question.id in told]:
                group = self._group(rules[0].function if rules else f"The option {mixup.option}")
                if rules and rules[0].function:
                    group.rule, group.title = rules[0], rules[0].title
                    near = dict.fromkeys([*rules_of(rules[0].function), *rules])
                    group.related = [rule for rule in near if rule is not rules[0]]
                group.mixups.append(mixup)
                group.failures += taken
                failures = [each for each in failures if each.cause.question.id not in told]
        return failures

    def _by_rule(self, clues: Clues, passes: Counter[Observation]) -> None:
        ranking = Ranking(passes)
        while ranked := ranking.rank(clues, blamed=self.found):
            (best, score), *others = ranked
            rivals = {rules_of(seen.function)[0]: None for seen, s in others if s > _CLOSE * score}
            known, group = best.function in self.found, self._group(best.function)
            if not known:
                group.related += [rule for rule in rivals if rule.function is not best.function][:2]
            for failure in [each for each, observed in clues.items() if best in observed]:
                group.failures.append(failure)
                del clues[failure]

    def _prefer_the_example_that_fails(self, group: Group) -> None:
        """Rules that share a function run together. Only their examples can tell them apart."""
        if group.rule is None or group.rule.function is None or group.mixups:
            return
        failing = Counter(id for each in group.failures for id in each.verdict.vector.shows[:1])
        passing = Counter(id for each in self.passed for id in each.vector.shows[:1])
        top, *siblings = rules_of(group.rule.function)
        for rule in siblings:
            if failing[rule.id] and passing[top.id] and not failing[top.id]:
                group.rule, group.title = rule, rule.title
                group.related = [top if each is rule else each for each in group.related]
                return

    def _prefer_the_wording_that_fits(self, group: Group) -> None:
        if (blamed := group.rule) is None or group.mixups:
            return
        votes = Counter(
            self.codec.porting.worded_by(
                blamed.id,
                cause.question.position,
                cause.question.given["move"],
                cause.vector.expected.get("state"),
                cause.found.get("state"),
            )
            for cause in (failure.cause for failure in group.failures)
            if cause.question.op == "apply" and cause.found
        )
        agreed = next((id for id, count in votes.items() if count > votes.total() / 2), blamed.id)
        if (rule := find_rule(agreed, self.codec.game)) is not blamed:
            group.rule, group.title = rule, rule.title
            group.related = [blamed, *(each for each in group.related if each is not rule)]

    def _relate_the_examples_that_fail(self, group: Group) -> None:
        """A rule's wording can cover what another's function does. If few such fail, name them."""
        shown = dict.fromkeys(id for each in group.failures for id in each.verdict.vector.shows[:1])
        others = [
            r for r in map(find_rule, shown) if r is not group.rule and r not in group.related
        ]
        if group.rule is not None and not group.mixups and len(others) <= 2:
            group.related += others
