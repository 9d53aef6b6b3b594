"""A box to ask a question in, and a button that prints the page."""

from docutils import nodes

from rulespec.core.language import _
from rulespec.games import find_game
from rulespec.rulebook.sphinx import markup
from rulespec.rulebook.sphinx.directive import Directive
from rulespec.rulebook.table.markup import tag


class QuestionBox(Directive):
    """`{question-box}`, or `{question-box} GAME` for one game: a form for the search page."""

    required_arguments = 0
    optional_arguments = 1

    def build(self) -> list[nodes.Node]:
        words = _("Ask about a rule")
        box = tag("input", type="search", name="q", aria_label=words, placeholder=f"{words}…")
        games = (find_game(each).name for each in self.arguments)
        form = tag(
            "form.rs-question",
            box,
            (tag("input", type="hidden", name="game", value=name) for name in games),
            tag("button", _("Ask")),
            action="../" * self.env.docname.count("/") + "search.html",
            role="search",
        )
        return [markup.html(markup=str(form))]


class PrintButton(Directive):
    """`{print-button}`."""

    required_arguments = 0

    def build(self) -> list[nodes.Node]:
        button = tag("button.rs-print", _("Print"), type="button", onclick="print()")
        return [markup.html(markup=str(button))]
