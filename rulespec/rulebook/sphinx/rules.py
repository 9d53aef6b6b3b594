"""A rule on its page: wording, standing, examples, code and theorems."""

from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives

from rulespec.core.language import _, ngettext
from rulespec.core.rules import Rule, Standing
from rulespec.core.wording import worded
from rulespec.games import all_rules, find_rule
from rulespec.rulebook.examples import Example, all_examples, examples_for, run_example
from rulespec.rulebook.lookup.steps import Steps, steps_of
from rulespec.rulebook.sphinx import markup, source
from rulespec.rulebook.sphinx.directive import Directive
from rulespec.rulebook.sphinx.domain import Place, fault, rulebook
from rulespec.rulebook.sphinx.examples import worked_example
from rulespec.rulebook.sphinx.markup import folded, link, paragraph
from rulespec.rulebook.sphinx.report import results
from rulespec.rulebook.sphinx.theorems import listed
from rulespec.verify.claims.guards import guards_of


class RuleBlock(Directive):
    """`{rule} ID`. Any content is a comment. `:minor:` folds its examples."""

    has_content = True
    option_spec: ClassVar = {"minor": directives.flag}

    def build(self) -> list[nodes.Node]:
        rule = find_rule(self.arguments[0])
        words = worded(rule)
        section = self.section("rule", rule.id, words.title)
        section += [self._labels(rule), paragraph(words.text, style="rs-wording")]
        section += self.parse_content_to_nodes()
        if rule.refusal:
            section += paragraph(
                _("Refused with: “{refusal}”.", refusal=words.refusal), style="rs-aside"
            )
        if rule.function is None:
            note = _("This rule lives only at the table, so there is nothing to run.")
            section += paragraph(note, style="rs-aside")
            return [section]
        shown, more = self._examples(rule)
        more[:0] = (_procedure(each, words) for each in steps_of(rule))
        if self.config.rulebook_source:
            text = source.printed([rule.function])
            more.append(folded(_("The code"), markup.code(text, "python"), style="rs-source"))
        reported = results(self.env)
        if guards := [reported[name] for name in guards_of(rule) if name in reported]:
            summary = f"Theorems that fail if this rule is wrong ({len(guards)})"
            more.append(folded(summary, listed(guards), style="rs-theorems"))
        section += [*shown, markup.group("rs-more", *more)]
        return [section]

    def _labels(self, rule: Rule) -> nodes.paragraph:
        address = "../" * self.env.docname.count("/") + f"rule/{rule.id}.html"
        permanent = nodes.reference(
            "", "", markup.literal(rule.id), refuri=address, reftitle=_("Permanent link")
        )
        why = link("open-point", rule.id, _("Why this reading?"), optional=True)
        labels = paragraph(markup.standing(rule.standing), permanent, why, style="rs-labels")
        if rule.option:
            labels += link(
                "option", f"{rule.game}.{rule.option}", _("Option: {option}", option=rule.option)
            )
        return labels

    def _examples(self, rule: Rule) -> tuple[list[nodes.Node], list[nodes.Node]]:
        """What is in sight, and what is folded."""
        examples = examples_for(rule.id)
        if not examples:
            if all_examples(rule.game):
                fault(f"the rule {rule.id} has no example", self.get_location())
            return [], []
        own = (each for each in examples[1:] if each.rules[0] == rule.id)
        first, *more = (self._example(rule, each) for each in (examples[0], *own))
        if "minor" in self.options:
            summary = ngettext("Example", "Examples", 1 + len(more))
            return [], [folded(summary, first, *more, style="rs-minor")]
        summary = _("{count} more examples", count=len(more)) if more[1:] else _("Another example")
        return [first], [folded(summary, *more)] if more else []

    def _example(self, rule: Rule, example: Example) -> nodes.Node:
        """An example may serve several rules. Links lead to it under the first."""
        shown = worked_example(run_example(example))
        if example.rules[0] == rule.id:
            shown["ids"] = [example.id]
            rulebook(self.env).note(Place("example", example.id, "", self.env.docname, example.id))
        return shown


def _procedure(procedure: Steps, rule: Rule) -> nodes.Node:
    listed = nodes.enumerated_list()
    for step in procedure.steps:
        names = (markup.strong(x.title) if x == rule else link("rule", x.id) for x in step)
        parts: list[markup.Part] = [part for name in names for part in (" / ", name)]
        listed += nodes.list_item("", paragraph(*parts[1:]))
    return folded(procedure.title, listed, style="rs-procedure")


class Wordings(Directive):
    """`{wordings} ID ID ...`: only what these rules say, as a list, for a summary or an aid."""

    final_argument_whitespace = True

    def build(self) -> list[nodes.Node]:
        items = []
        for rule in map(find_rule, self.arguments[0].split()):
            item: list[markup.Part] = [link("rule", rule.id, worded(rule).text)]
            if rule.standing is not Standing.PRINTED:
                item += [" ", markup.standing(rule.standing)]
            items.append(item)
        return [markup.bullets(items, "rs-wordings")]


class RuleIndex(Directive):
    """`{rule-index} GAME`: a link to every rule, by id."""

    def build(self) -> list[nodes.Node]:
        rules = sorted(all_rules(self.arguments[0]), key=lambda rule: rule.id)
        items = (
            (link("rule", rule.id, rule.id), f": {rule.title} ", markup.standing(rule.standing))
            for rule in rules
        )
        return [markup.bullets(items, "rs-plain")]
