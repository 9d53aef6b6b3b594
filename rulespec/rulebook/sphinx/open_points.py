"""The places where the publisher's rules are silent or lost."""

from docutils import nodes

from rulespec.core.errors import InvalidInput
from rulespec.core.language import _
from rulespec.core.wording import worded
from rulespec.games import find_game, find_rule
from rulespec.rulebook.examples import option_contrasts, run_contrast
from rulespec.rulebook.examples.moments import moments
from rulespec.rulebook.sphinx import markup
from rulespec.rulebook.sphinx.directive import Directive
from rulespec.rulebook.sphinx.examples import captioned_pictures, worked_example
from rulespec.rulebook.sphinx.markup import group, link, paragraph, strong
from rulespec.rulebook.sphinx.option_figures import option_figures

_LEADS = ("Why.", "Other readings.")


class OpenPoint(Directive):
    """`{open-point} ID`. The content is a paragraph "Why. ..." and one "Other readings. ..."."""

    has_content = True

    def build(self) -> list[nodes.Node]:
        rule = worded(find_rule(self.arguments[0]))
        section = self.section("open-point", rule.id, rule.title, f"open-{rule.id}")
        labels = paragraph(markup.standing(rule.standing), style="rs-labels")
        labels += link("rule", rule.id, _("The rule, in its chapter"))
        if rule.option:
            labels += link(
                "option", f"{rule.game}.{rule.option}", _("Compare: {option}", option=rule.option)
            )
        section += [labels, paragraph(strong(_("What we chose.")), " ", rule.text)]
        content = self.parse_content_to_nodes()
        for lead in _LEADS:
            if not any(_embolden(each, lead) for each in content):
                raise InvalidInput(f"the open point {rule.id} has no paragraph “{lead} ...”")
        section += content
        if rule.option and (file := self.config.rulebook_figures):
            section += option_figures(self.env.srcdir / file, rule.game, rule.option)
        return [section]


def _embolden(node: nodes.Node, lead: str) -> bool:
    if not (isinstance(node, nodes.paragraph) and node[0].astext().startswith(f"{lead} ")):
        return False
    node[:1] = [strong(lead), nodes.Text(node[0].astext().removeprefix(lead))]
    return True


class OptionContrast(Directive):
    """`{option-contrast} GAME OPTION`: one position, and what each value makes of it."""

    required_arguments = 2

    def build(self) -> list[nodes.Node]:
        game, option = find_game(self.arguments[0]).name, self.arguments[1]
        section = self.section("option", f"{game}.{option}", option, f"option-{option}")
        contrast = next((each for each in option_contrasts(game) if each.option == option), None)
        if contrast is None:
            raise InvalidInput(f"{game} has no contrast for an option {option!r}")
        runs = run_contrast(contrast)
        default = next(iter(runs.values()))
        position = captioned_pictures(default)[0][1]
        section += paragraph(_(contrast.caption))
        start = group("rs-boards", markup.figure(_("The position"), position))
        results = (
            worked_example(
                run,
                _("{value} (default).", value=value) if run is default else f"{value}.",
                before=False,
            )
            for value, run in runs.items()
        )
        # A game that is only passed to its end has no earlier position to show.
        shown = [start] * (moments(default).before is not None) + [group("rs-contrast", *results)]
        section += markup.folded(_("See the difference"), *shown, style="rs-minor")
        return [section]
