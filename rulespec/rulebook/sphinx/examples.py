"""A worked example on a page, drawn from the positions that running it gave."""

from itertools import pairwise
from typing import Any

from docutils import nodes

from rulespec.book.narration import citation
from rulespec.book.svg import Picture
from rulespec.core.errors import InvalidInput
from rulespec.core.language import _
from rulespec.core.wording import worded
from rulespec.core.words import seat_name
from rulespec.games import find_game, find_rule
from rulespec.records import write_record
from rulespec.rulebook.examples import Worked, find_example, run_example
from rulespec.rulebook.examples.moments import moments, stated_facts
from rulespec.rulebook.examples.scripts import staging_of
from rulespec.rulebook.explain import explain_move
from rulespec.rulebook.sphinx import markup
from rulespec.rulebook.sphinx.directive import Directive, book
from rulespec.rulebook.sphinx.game_table import opening
from rulespec.rulebook.sphinx.markup import figure, group, link, literal, paragraph, strong
from rulespec.rulebook.table.saving import from_example


def worked_example(worked: Worked, lead: str = "", before: bool = True) -> nodes.Element:
    """Without `before`, only what came of the move is shown."""
    title = link("example", worked.example.id, lead or _("Example."))
    parts: list[nodes.Node] = [
        paragraph(nodes.strong("", "", title), " ", _(worked.example.caption))
    ]
    shown = captioned_pictures(worked)
    if shown := shown if before else shown[-1:] * (worked.after is not None):
        parts.append(group("rs-boards", *(figure(*each) for each in shown)))
    if worked.refused_by:
        cited = link("rule", worked.refused_by.id, citation(worked.refused_by, by_title=True))
        why = worded(worked.refused_by).refusal
        refusal = (strong(_("Refused: ")), f"{why}. ", _("Nothing changes."), " ", cited)
        parts.append(paragraph(*refusal, style="rs-refusal"))
    if worked.series is not None:
        parts += [paragraph(_("The series now stands at:")), _series(worked.series)]
    more = [opening(from_example(worked)), _notation(worked)]
    if worked.before is not None and worked.after is not None:
        more.insert(0, markup.folded(_("Step by step"), _told(worked)))
    return group("rs-example", *parts, group("rs-more", *more))


def _notation(worked: Worked) -> nodes.Node:
    texts = [*map(write_record, worked.earlier), worked.text]
    parts: list[nodes.Node] = [markup.code(text, "text") for text in texts]
    if worked.move is not None and not worked.earlier:
        parts.insert(0, paragraph(_("The move: "), literal(worked.move)))
    return markup.folded(_("In notation"), *parts)


def captioned_pictures(worked: Worked) -> list[tuple[str, Picture]]:
    game = worked.example.game
    draw_state = book(game, "draw_state")
    if worked.seat is not None:
        return [
            (_("The whole position"), draw_state(worked.after)),
            (
                _("What {seat} sees", seat=seat_name(worked.seat)),
                book(game, "draw_view")(worked.view),
            ),
        ]
    crop = staging_of(find_game(game)).pictures
    if worked.earlier:
        ends = [*(list(record.states())[-1] for record in worked.earlier), worked.after]
        return [
            (
                _("The end of game {number}", number=n),
                crop([end], None, set())[0] if crop else draw_state(end),
            )
            for n, end in enumerate(ends, 1)
        ]
    at = moments(worked)
    last = (
        _("As dealt")
        if worked.before is None
        else _("At the end")
        if at.before is None
        else _("After")
    )
    named = {_("Before"): at.before, _("The deciding moment"): at.deciding, last: at.after}
    shown = {caption: state for caption, state in named.items() if state is not None}
    if not shown:
        return []
    states, move = list(shown.values()), None if at.before is None else worked.move
    if crop:
        return list(zip(shown, crop(states, move, stated_facts(worked.example))))
    first = draw_state(states[0], move=move)
    return list(zip(shown, [first, *(draw_state(b, before=a) for a, b in pairwise(states))]))


class ExamplePicture(Directive):
    """`{example-picture} ID`: the picture that tells most of an example, and a link to its rule."""

    def build(self) -> list[nodes.Node]:
        worked = run_example(find_example(self.arguments[0]))
        if not (shown := captioned_pictures(worked)):
            raise InvalidInput(f"the example {worked.example.id} has no picture")
        rule = find_rule(worked.example.rules[0])
        picture = markup.html(markup="".join(shown[len(shown) // 2][1].parts()))
        cited = link("rule", rule.id, citation(rule, by_title=True))
        return [group("rs-showcase", picture, paragraph(cited, style="rs-aside"))]


def _told(worked: Worked) -> nodes.Node:
    items = []
    for event in explain_move(worked.before, worked.move).events:
        item: list[markup.Part] = [event.text]
        for number, rule in enumerate(event.rules):
            item += [", " if number else " ", link("rule", rule.id, citation(rule, by_title=True))]
        items.append(item)
    return markup.bullets(items, "rs-told")


def _series(series: Any) -> nodes.Node:
    items = []
    for seat, won in enumerate(series.won):
        fields = {"seat": seat_name(seat), "won": ", ".join(map(str, won))}
        if seat in series.winners:
            items.append(_("{seat} has won {won}, and wins the series.", **fields))
        elif won:
            items.append(_("{seat} has won {won}.", **fields))
        else:
            items.append(_("{seat} has won nothing.", **fields))
    return markup.bullets([item] for item in items)
