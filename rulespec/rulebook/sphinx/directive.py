"""What all of our directives share."""

from typing import Any

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from rulespec.contract.parts import loaded
from rulespec.core.errors import InvalidInput, RulespecError
from rulespec.games import find_game
from rulespec.rulebook.sphinx.domain import Place, fault, rulebook


def book(game: str, part: str) -> Any:
    """A part of a game's `Book` that a directive cannot do without."""
    found = find_game(game)
    if (declared := getattr(found.book, part)) is None:
        raise InvalidInput(f"{found.title} declares no {part} in its Book")
    return loaded(declared)


class Directive(SphinxDirective):
    """Turns our errors into warnings at the directive's line."""

    required_arguments = 1

    def build(self) -> list[nodes.Node]:
        raise NotImplementedError

    def run(self) -> list[nodes.Node]:
        # What we show comes from running Python, where Sphinx cannot see a change.
        self.env.note_reread()
        try:
            built = self.build()
        except RulespecError as error:
            fault(str(error), self.get_location())
            return []
        for node in built:
            self.set_source_info(node)
        return built

    def section(self, kind: str, id: str, title: str, anchor: str = "") -> nodes.section:
        """The one place where something is shown, and links to it lead."""
        place = Place(kind, id, title, self.env.docname, anchor or id)
        rulebook(self.env).note(place)
        heading = nodes.title(text=title)
        return nodes.section("", heading, ids=[place.anchor], classes=[f"rs-{kind}"])
