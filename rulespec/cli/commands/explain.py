from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any

import typer
from attrs import evolve

from rulespec.cli.inputs import (
    EditionFile,
    Language,
    house_rules_key,
    inferred_key,
    load_edition,
    takes_house_rules,
)
from rulespec.cli.output import say, say_json
from rulespec.core.errors import InvalidInput
from rulespec.core.language import N_, _, translation_notice
from rulespec.core.wording import worded
from rulespec.core.words import seat_name
from rulespec.records import Record, load_record
from rulespec.records.inferring import inferred

if TYPE_CHECKING:
    from rulespec.rulebook.explain import Explanation, Sentence


@takes_house_rules
def command(
    file: Annotated[str, typer.Argument(metavar="RECORD", help="A game record.")],
    move: Annotated[
        str | None,
        typer.Option(
            "--move",
            metavar="MOVE",
            help='Ask only about this move, such as "P1 fire A3", played next.',
        ),
    ] = None,
    step: Annotated[
        int | None,
        typer.Option("--step", metavar="N", help="Stop after the record's first N moves."),
    ] = None,
    edition: EditionFile = None,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
    lang: Language = None,
) -> None:
    """Narrate a game with the rule behind each event, or say why a move is legal or not.

    Exits with 1 if a move is illegal.
    """
    from rulespec.rulebook.explain import explain_record

    record = load_record(file, load_edition(edition))
    last = len(record.moves) if step is None else step
    if not 0 <= last <= len(record.moves):
        raise InvalidInput(f"--step must be 0 to {len(record.moves)} for this record, not {step}")
    asked = None if move is None else _read_move(record, move)
    guessed = record.inferred.notice if record.inferred else None
    notice = " ".join(filter(None, (record.game.notice(record.setup), guessed))) or None
    if (translated := translation_notice()) and not json:
        say(translated)
    if notice and not json:
        say(f"{notice}\n")

    def show(told: "Explanation", number: int, line: int | None, heading: str) -> None:
        if json:
            say_json(_as_json(told, number - (not told.legal), line, notice) | inferred_key(record))
        else:
            say("\n".join(_as_text(told, heading, verdict=line is None and number > 0)))
        if not told.legal:
            raise typer.Exit(1)

    for number, told in enumerate(islice(explain_record(record), last + 1)):
        line = record.lines[number - 1] if number else None
        if not told.legal:
            heading = _("{number}. {move} (line {line})", number=number, move=told.move, line=line)
            show(told, number, line, heading)
        elif asked is None:
            show(told, number, line, f"{number}. {told.move}" if number else record.game.title)
    if asked is not None:
        show(
            _asked(record, last, told.after, asked),
            last + 1,
            None,
            _("As move {number}, {move}", number=last + 1, move=asked),
        )
    elif not json and (waiting := record.game.to_move(told.after)):
        say(_("The game is not over. To move: {seats}.", seats=", ".join(map(seat_name, waiting))))


def _asked(record: Record, step: int, state: Any, move: Any) -> "Explanation":
    """With no shuffles, the question is whether any deal that fits the moves allows this one."""
    from rulespec.book.narration import said
    from rulespec.rulebook.explain import explain_move, explain_record

    if not record.inferred:
        return explain_move(state, move)
    longer = evolve(record, moves=(*record.moves[:step], move), lines=())
    told = list(explain_record(inferred(longer, record.inferred.seats)))[-1]
    doubt = said(_("Some deal that fits the moves so far allows it. The real one may not have."))
    return evolve(told, reasons=(doubt, *told.reasons)) if told.legal else told


def _read_move(record: Record, text: str) -> Any:
    try:
        return record.game.read_move(text)
    except InvalidInput as error:
        raise InvalidInput(f"--move: {error}") from None


def _as_text(told: "Explanation", heading: str, verdict: bool) -> list[str]:
    from rulespec.book.narration import citation

    if told.legal and not verdict:
        return [heading, *_indented(told.events)]
    answer = N_("{move} is legal.") if told.legal else N_("{move} is not legal.")
    lines = [_(answer, move=heading), *_indented(told.reasons)]
    if rule := told.rule and worded(told.rule):
        deciding = _("The rule that decides: {title} [{id}]", title=rule.title, id=citation(rule))
        lines += [deciding, *_indented([rule.text])]
    if told.legal:
        passed = (f"{worded(each).title} [{citation(each)}]" for each in told.passed)
        lines += [_("It passes:"), *_indented(passed)]
        lines += [_("What follows:"), *_indented(told.events)]
    return lines


def _indented(items: Iterable[object]) -> list[str]:
    return [f"  {item}" for item in items]


def _as_json(
    told: "Explanation", step: int, line: int | None, notice: str | None
) -> dict[str, Any]:
    return {
        "step": step,
        "line": line,
        "move": None if told.move is None else str(told.move),
        "legal": told.legal,
        "rule": told.rule and told.rule.id,
        "reasons": _sentences(told.reasons),
        "passed": [rule.id for rule in told.passed],
        "events": _sentences(told.events),
        "notice": notice,
        **house_rules_key(),
    }


def _sentences(sentences: Iterable["Sentence"]) -> list[object]:
    return [
        {"text": each.text, "rules": [{"id": r.id, "standing": r.standing} for r in each.rules]}
        for each in sentences
    ]
