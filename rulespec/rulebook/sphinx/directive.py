"""What all of our directives share."""

from typing import Any

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from rulespec.authoring.notation import field_lines
from rulespec.book.svg import Picture, plain
from rulespec.contract.parts import loaded
from rulespec.core.errors import InvalidInput, RulespecError
from rulespec.games import find_game
from rulespec.rulebook.sphinx.domain import Place, fault, rulebook


def book(game: str, part: str) -> Any:
    """A part of a game's `Book` that a directive cannot do without."""
    found = find_game(game)
    if (declared := getattr(found.book, part)) is not None:
        return loaded(declared)
    if part == "draw_state":
        return lambda state, **marks: _TextBoard("", found.describe(state), 0, ())
    if part == "draw_view":
        return lambda view: _TextBoard("", "\n".join(field_lines(found, view)), 0, ())
    raise InvalidInput(f"{found.title} declares no {part} in its Book")


class _TextBoard(Picture):
    """What a game with no pictures shows instead."""

    def parts(self) -> tuple[str, ...]:
        return (f'<pre class="rs-text-board">{plain(self.description)}</pre>',)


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
        heading = nodes.title(text=title, translatable=False)  # It is translated already.
        return nodes.section("", heading, ids=[place.anchor], classes=[f"rs-{kind}"])
