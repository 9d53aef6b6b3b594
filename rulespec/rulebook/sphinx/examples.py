"""A worked example on a page, drawn from the positions that running it gave."""

from typing import Any

from docutils import nodes

from rulespec.book.narration import citation
from rulespec.book.svg import Picture
from rulespec.core.language import _
from rulespec.core.wording import worded
from rulespec.core.words import seat_name
from rulespec.records import write_record
from rulespec.rulebook.examples import Worked
from rulespec.rulebook.explain import explain_move
from rulespec.rulebook.sphinx import markup
from rulespec.rulebook.sphinx.directive import book
from rulespec.rulebook.sphinx.game_table import opening
from rulespec.rulebook.sphinx.markup import figure, group, link, literal, paragraph, strong
from rulespec.rulebook.table.saving import from_example


def worked_example(worked: Worked, lead: str = "", before: bool = True) -> nodes.Node:
    """Without `before`, only what came of the move is shown."""
    parts: list[nodes.Node] = [paragraph(strong(lead or _("Example. ")), _(worked.example.caption))]
    if worked.move is not None and before and not worked.earlier:
        parts.append(paragraph(_("The move: "), literal(worked.move)))
    if pictures := _pictures(worked, before):
        parts.append(group("rs-boards", *(figure(*each) for each in pictures)))
    if worked.refused_by:
        cited = link("rule", worked.refused_by.id, worked.refused_by.id)
        why = worded(worked.refused_by).refusal
        refusal = (strong(_("Refused: ")), f"{why} (", cited, "). ", _("Nothing changes."))
        parts.append(paragraph(*refusal, style="rs-refusal"))
    if worked.series is not None:
        parts += [paragraph(_("The series now stands at:")), _series(worked.series)]
    if worked.before is not None and worked.after is not None:
        parts.append(markup.folded(_("What happens, step by step"), _told(worked)))
    parts.append(opening(from_example(worked)))
    texts = [*map(write_record, worked.earlier), worked.text]
    summary = _("The game as a record") if len(texts) == 1 else _("The series as records")
    parts.append(markup.folded(summary, *(markup.code(text, "text") for text in texts)))
    return group("rs-example", *parts)


def _pictures(worked: Worked, before: bool) -> list[tuple[str, Picture]]:
    draw_state = book(worked.example.game, "draw_state")
    if worked.seat is not None:
        return [
            (_("The whole position"), draw_state(worked.after)),
            (
                _("What {seat} sees", seat=seat_name(worked.seat)),
                book(worked.example.game, "draw_view")(worked.view),
            ),
        ]
    if worked.earlier:
        ends = [*(list(record.states())[-1] for record in worked.earlier), worked.after]
        return [
            (_("The end of game {number}", number=n), draw_state(end))
            for n, end in enumerate(ends, 1)
        ]
    pictures = []
    if worked.before is not None and before:
        pictures.append((_("Before"), draw_state(worked.before, move=worked.move)))
    if worked.after is not None:
        caption = _("As dealt") if worked.before is None else _("After")
        pictures.append((caption, draw_state(worked.after, before=worked.before)))
    return pictures


def _told(worked: Worked) -> nodes.Node:
    items = []
    for event in explain_move(worked.before, worked.move).events:
        item: list[markup.Part] = [event.text]
        for number, rule in enumerate(event.rules):
            item += [", " if number else " ", link("rule", rule.id, citation(rule))]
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
