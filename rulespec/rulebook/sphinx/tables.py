"""Tables that are computed, never typed."""

from itertools import takewhile

from docutils import nodes

from rulespec.book.tables import Cell, Drawn
from rulespec.book.tabletop import Face
from rulespec.core.errors import InvalidInput
from rulespec.core.language import _
from rulespec.core.options import option_values
from rulespec.core.rules import Standing
from rulespec.core.words import did_you_mean
from rulespec.games import find_game
from rulespec.rulebook.check_order import Step, check_order
from rulespec.rulebook.sphinx import markup
from rulespec.rulebook.sphinx.directive import Directive, book
from rulespec.rulebook.table.markup import drawn, tag


class GameTable(Directive):
    """`{rule-table} GAME NAME`: one of the tables in the game's `book.tables`."""

    required_arguments = 2

    def build(self) -> list[nodes.Node]:
        game, name = self.arguments
        tables = book(find_game(game).name, "tables")
        if name not in tables:
            raise InvalidInput(f"there is no table {name!r}{did_you_mean(name, tables)}")
        return [markup.table([[_cell(cell) for cell in row] for row in tables[name]()])]


def _cell(cell: str | Cell) -> markup.Part:
    if isinstance(cell, str):
        return cell
    words = markup.link("rule", cell.rule, cell.text) if cell.rule else markup.strong(cell.text)
    if not isinstance(cell, Drawn):
        return words
    face = Face(cell.text, cell.shapes, cell.size)
    sized = tag("span", drawn(face), style=f"flex:0 0 {max(cell.size[0], 32)}px")
    drawing = markup.html(markup=str(sized))
    return nodes.inline("", "", drawing, words, classes=["rs-drawn"])


class Options(Directive):
    """`{game-options} GAME`: each option and its values."""

    def build(self) -> list[nodes.Node]:
        game = find_game(self.arguments[0])
        rows = [
            [markup.link("option", f"{game.name}.{name}", name), default, ", ".join(others)]
            for name, (default, *others) in option_values(game.options_type).items()
        ]
        return [markup.table([[_("Option"), _("Default"), _("Or")], *rows])]  # type: ignore[list-item]


class CheckOrder(Directive):
    """`{check-order} GAME`: the checks of each kind of move, in the order they are cited."""

    def build(self) -> list[nodes.Node]:
        order = check_order(find_game(self.arguments[0]))
        first = len(list(takewhile(lambda steps: len(set(steps)) == 1, zip(*order.values()))))
        rows = [("every move", next(iter(order.values()))[:first])]
        rows += [(kind, steps[first:]) for kind, steps in order.items()]
        cells = [(kind, _steps(steps)) for kind, steps in rows if steps]
        key = (
            "A check in brackets applies to only some such moves. If one marked † fails, the "
            "later checks that depend on it are skipped, and do not count as broken."
        )
        return [markup.table([("Move", "Checks, in order"), *cells]), markup.paragraph(key)]


def _steps(steps: list[Step]) -> nodes.inline:
    parts: list[nodes.Node] = []
    for rule, is_conditional, cuts_short in steps:
        name = rule.id.partition(".")[2] + "†" * cuts_short
        link = markup.link("rule", rule.id, f"({name})" if is_conditional else name)
        parts += [nodes.Text(", "), link]
    return nodes.inline("", "", *parts[1:])


class Standings(Directive):
    """`{standings}`: what each badge means."""

    required_arguments = 0

    def build(self) -> list[nodes.Node]:
        rows = [
            (markup.standing(each), each.meaning) for each in Standing if each is not Standing.HOUSE
        ]
        return [markup.table([(_("Badge"), _("Meaning")), *rows])]
