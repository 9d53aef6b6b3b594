"""Theorems on their pages. Each status is the one that the prover reported."""

from collections import Counter

from docutils import nodes

from rulespec.core.errors import InvalidInput, RulespecError
from rulespec.games import find_game
from rulespec.records import read_record
from rulespec.rulebook.sphinx import markup, source
from rulespec.rulebook.sphinx.directive import Directive
from rulespec.rulebook.sphinx.markup import bullets, folded, link, paragraph, strong
from rulespec.rulebook.sphinx.report import Result, results, theorems
from rulespec.rulebook.sphinx.stepper import stepper

_LEFT_OUT = "This copy of the site was built without the prover's report, so it shows no theorem."
_LEADS = {"refuted": "This belief is false: ", "witnessed": "This can happen: "}
_SETTLED = ("proved", "witnessed", "refuted")


def statement(result: Result) -> str:
    """The claim, worded so that a false belief cannot be read as a fact."""
    lead = _LEADS.get(result.status, "") if result.status in _SETTLED else "Not settled: "
    return lead + result.claim


class Theorems(Directive):
    """`{theorems} GAME KIND`: the theorems that are meant to be proved, witnessed or refuted."""

    required_arguments = 2

    def build(self) -> list[nodes.Node]:
        game, kind = find_game(self.arguments[0]).name, self.arguments[1]
        if not (reported := results(self.env)):
            return [paragraph(_LEFT_OUT)]
        chosen = (each for each in theorems(game) if each.expected == kind)
        return [
            self._theorem(reported[each.name], each.claim, each.headline)
            for each in sorted(chosen, key=lambda each: not each.headline)
        ]

    def _theorem(self, result: Result, claim: source.Function, headline: bool) -> nodes.Node:
        title = result.name.partition(".")[2]
        section = self.section("theorem", result.name, title)
        name = link("theorem", result.name, result.name)
        rank = "headline" if headline else ""
        section += paragraph(markup.badge(result.status), name, rank, style="rs-labels")
        section += paragraph(statement(result), style="rs-wording")
        if result.limits:
            section += paragraph(strong("Limits. "), result.limits)
        if self.config.rulebook_source:
            text = source.printed(claim, lambda each: each.__module__ == claim.__module__)
            section += folded("The claim in Python", markup.code(text, "python"), style="rs-source")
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
        section += self._games(result)
        return section

    def _games(self, result: Result) -> list[nodes.Node]:
        shown: list[nodes.Node] = []
        for number, text in enumerate(result.records, start=1):
            try:
                record = read_record(text)
                steps = stepper(self.env, record)
            except RulespecError as error:
                raise InvalidInput(f"a game of {result.name} does not replay: {error}") from None
            which = f"Game {number} of {len(result.records)}"
            if number > 1:
                shown.append(folded(f"{which}: {len(record.moves)} moves", steps))
            else:
                shown += [paragraph(strong(which)), steps] if result.records[1:] else [steps]
        return shown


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
    items = (
        (markup.badge(each.status), " ", link("theorem", each.name, statement(each)))
        + ((" (with limits)",) if each.limits else ())
        for each in reported
    )
    return bullets(items, "rs-plain")
