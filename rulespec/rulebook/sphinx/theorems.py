"""Theorems on their pages. Each status is the one that the prover reported."""

import inspect
from collections import Counter

from docutils import nodes

from rulespec.core.errors import InvalidInput, RulespecError
from rulespec.core.words import seat_name
from rulespec.games import find_game
from rulespec.records import read_record
from rulespec.rulebook.sphinx import markup, source
from rulespec.rulebook.sphinx.directive import Directive
from rulespec.rulebook.sphinx.markup import bullets, folded, link, paragraph, strong
from rulespec.rulebook.sphinx.report import results
from rulespec.rulebook.sphinx.stepper import stepper
from rulespec.verify import Result, Theorem, catalogue

_LEFT_OUT = "This copy of the site was built without the prover's report, so it shows no theorem."
_MEANINGS = {
    "proved": "it holds in every position that a game can reach, within any limits that it states",
    "witnessed": "it can happen, and a legal game shows it",
    "refuted": "it sounds right but is false, and a legal game shows it",
}
_LEADS = {"proved": "", "witnessed": "", "refuted": "This belief is false: "}


def _badge(result: Result) -> nodes.Node:
    unsettled = "the prover's run did not establish it, so do not rely on it"
    return markup.badge(result.status, _MEANINGS.get(result.status, unsettled))


def statement(result: Result) -> str:
    """The claim, worded so that a false belief cannot be read as a fact."""
    value = f" The answer: {result.reason}." if result.best is not None else ""
    return _LEADS.get(result.status, "Not settled: ") + result.claim + value


class Theorems(Directive):
    """`{theorems} GAME KIND`: the theorems that are meant to be proved, witnessed or refuted,
    or for `records` those that ask for a highest or a lowest.
    """

    required_arguments = 2

    def build(self) -> list[nodes.Node]:
        game, kind = find_game(self.arguments[0]).name, self.arguments[1]
        if not (reported := results(self.env)):
            return [paragraph(_LEFT_OUT)]
        chosen = (each for each in catalogue(game) if _kind(each) == kind)
        return [
            self._theorem(reported[each.name], each)
            for each in sorted(chosen, key=lambda each: not each.headline)
        ]

    def _theorem(self, result: Result, theorem: Theorem) -> nodes.Node:
        title = _short(result) + (" (false)" if result.status == "refuted" else "")
        section = self.section("theorem", result.name, title)
        name = link("theorem", result.name, result.name)
        rank = "headline" if theorem.headline else ""
        section += paragraph(_badge(result), name, rank, style="rs-labels")
        section += paragraph(statement(result), style="rs-wording")
        if result.reason and result.status not in _LEADS:
            section += paragraph(strong("The prover says. "), result.reason)
        if result.limits:
            section += paragraph(strong("Limits. "), result.limits)
        if self.config.rulebook_source:
            section += folded("The claim in Python", _python(theorem), style="rs-source")
        assumptions: list[tuple[markup.Part, ...]] = [(each,) for each in result.premises]
        assumptions += [("The theorem ", link("theorem", n, n), ".") for n in result.assumes]
        if assumptions:
            section += folded(f"What it assumes ({len(assumptions)})", bullets(assumptions))
        if result.rules:
            rules = bullets((link("rule", id),) for id in result.rules)
            section += folded(f"The rules it rests on ({len(result.rules)})", rules)
        if result.obligations:
            effort = f"Obligations put to the solver ({result.solver}): {result.obligations}."
            section += paragraph(effort, style="rs-aside")
        section += self._games(result, theorem)
        return section

    def _games(self, result: Result, theorem: Theorem) -> list[nodes.Node]:
        shown: list[nodes.Node] = []
        for number, text in enumerate(result.records, start=1):
            try:
                record = read_record(text)
                steps = stepper(self.env, record, f"{result.name}-game-{number}")
            except RulespecError as error:
                raise InvalidInput(f"a game of {result.name} does not replay: {error}") from None
            which = f"Game {number} of {len(result.records)}"
            if len(theorem.each) == len(result.records):
                names = list(inspect.signature(theorem.claim).parameters)
                values = theorem.each[number - 1]
                which += "".join(map(_case, names[-len(values) :], values))
            if number > 1:
                shown.append(folded(which, steps))
            else:
                shown += [paragraph(strong(which)), steps] if result.records[1:] else [steps]
        return shown


def _kind(theorem: Theorem) -> str:
    return "records" if theorem.is_extreme else theorem.expected


def _case(parameter: str, value: object) -> str:
    if parameter == "seat" and isinstance(value, int):
        value = seat_name(value)
    return f", {parameter}: {value}"


def _python(theorem: Theorem) -> nodes.Node:
    ghost = (theorem.ghost.start, theorem.ghost.update) if theorem.ghost else ()
    return markup.code(source.printed((theorem.claim, *theorem.also, *ghost)), "python")


def _short(result: Result) -> str:
    return result.name.partition(".")[2].replace("-", " ").capitalize()


class TheoremIndex(Directive):
    """`{theorem-index} GAME`: every claim with its status."""

    def build(self) -> list[nodes.Node]:
        game = find_game(self.arguments[0]).name
        reported = [each for each in results(self.env).values() if each.game == game]
        if not reported:
            return [paragraph(_LEFT_OUT)]
        counts = Counter(each.status for each in reported)
        summary = ", ".join(f"{count} {status}" for status, count in counts.most_common())
        return [paragraph(f"In the run behind this page: {summary}."), listed(reported)]


def listed(reported: list[Result]) -> nodes.Node:
    items = []
    for each in reported:
        limits = " (with limits)" if each.limits else ""
        words = f"{limits}. {statement(each)}"
        name = link("theorem", each.name, _short(each))
        items.append((_badge(each), " ", name, words))
    return bullets(items, "rs-plain")
