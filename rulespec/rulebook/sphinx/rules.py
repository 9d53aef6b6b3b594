"""A rule on its page: wording, standing, examples, code and theorems."""

from docutils import nodes

from rulespec.core.language import _
from rulespec.core.rules import Rule
from rulespec.core.wording import worded
from rulespec.games import all_rules, find_rule
from rulespec.rulebook.examples import all_examples, examples_for, run_example
from rulespec.rulebook.sphinx import markup, source
from rulespec.rulebook.sphinx.directive import Directive
from rulespec.rulebook.sphinx.domain import fault
from rulespec.rulebook.sphinx.examples import worked_example
from rulespec.rulebook.sphinx.markup import folded, link, paragraph
from rulespec.rulebook.sphinx.report import results
from rulespec.rulebook.sphinx.theorems import listed
from rulespec.verify.claims.guards import guards_of


class RuleBlock(Directive):
    """`{rule} ID`. Any content is a comment, shown under the wording."""

    has_content = True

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
        section += self._examples(rule)
        if self.config.rulebook_source:
            text = source.printed([rule.function])
            section += folded(_("The code"), markup.code(text, "python"), style="rs-source")
        reported = results(self.env)
        if guards := [reported[name] for name in guards_of(rule) if name in reported]:
            summary = f"Theorems that fail if this rule is wrong ({len(guards)})"
            section += folded(summary, listed(guards), style="rs-theorems")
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

    def _examples(self, rule: Rule) -> list[nodes.Node]:
        examples = examples_for(rule.id)
        if not examples:
            if all_examples(rule.game):
                fault(f"the rule {rule.id} has no example", self.get_location())
            return []
        shown: list[nodes.Node] = [worked_example(run_example(examples[0]))]
        more = [worked_example(run_example(e)) for e in examples[1:] if e.rules[0] == rule.id]
        if more:
            summary = (
                _("{count} more examples", count=len(more)) if more[1:] else _("Another example")
            )
            shown.append(folded(summary, *more))
        return shown


class RuleIndex(Directive):
    """`{rule-index} GAME`: a link to every rule, by id."""

    def build(self) -> list[nodes.Node]:
        rules = sorted(all_rules(self.arguments[0]), key=lambda rule: rule.id)
        items = (
            (link("rule", rule.id, rule.id), f": {rule.title} ", markup.standing(rule.standing))
            for rule in rules
        )
        return [markup.bullets(items, "rs-plain")]
