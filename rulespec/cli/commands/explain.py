from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rulespec.cli.inputs import EditionFile, house_rules_key, load_edition, takes_house_rules
from rulespec.cli.output import say, say_json
from rulespec.core.errors import InvalidInput
from rulespec.core.words import seat_name
from rulespec.records import Record, load_record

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
) -> None:
    """Narrate a game with the rule behind each event, or say why a move is legal or not.

    Exits with 1 if a move is illegal.
    """
    from rulespec.rulebook.explain import explain_move, explain_record

    record = load_record(file, load_edition(edition))
    last = len(record.moves) if step is None else step
    if not 0 <= last <= len(record.moves):
        raise InvalidInput(f"--step must be 0 to {len(record.moves)} for this record, not {step}")
    asked = None if move is None else _read_move(record, move)
    notice = record.game.notice(record.setup)
    if notice and not json:
        say(f"{notice}\n")

    def show(told: "Explanation", number: int, line: int | None, heading: str) -> None:
        if json:
            say_json(_as_json(told, number - (not told.legal), line, notice))
        else:
            say("\n".join(_as_text(told, heading, verdict=line is None and number > 0)))
        if not told.legal:
            raise typer.Exit(1)

    for number, told in enumerate(islice(explain_record(record), last + 1)):
        line = record.lines[number - 1] if number else None
        if not told.legal:
            show(told, number, line, f"{number}. {told.move} (line {line})")
        elif asked is None:
            show(told, number, line, f"{number}. {told.move}" if number else record.game.title)
    if asked is not None:
        show(explain_move(told.after, asked), last + 1, None, f"As move {last + 1}, {asked}")
    elif not json and (waiting := record.game.to_move(told.after)):
        say(f"The game is not over. To move: {', '.join(map(seat_name, waiting))}.")


def _read_move(record: Record, text: str) -> Any:
    try:
        return record.game.read_move(text)
    except InvalidInput as error:
        raise InvalidInput(f"--move: {error}") from None


def _as_text(told: "Explanation", heading: str, verdict: bool) -> list[str]:
    from rulespec.book.narration import citation

    if told.legal and not verdict:
        return [heading, *_indented(told.events)]
    lines = [f"{heading} is {'legal' if told.legal else 'not legal'}.", *_indented(told.reasons)]
    if rule := told.rule:
        lines += [
            f"The rule that decides: {rule.title} [{citation(rule)}]",
            *_indented([rule.text]),
        ]
    if told.legal:
        lines += ["It passes:", *_indented(f"{r.title} [{citation(r)}]" for r in told.passed)]
        lines += ["What follows:", *_indented(told.events)]
    return lines


def _indented(items: Iterable[object]) -> list[str]:
    return [f"  {item}" for item in items]


def _as_json(told: "Explanation", step: int, line: int | None, notice: str | None) -> object:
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
