from typing import Annotated

import typer

from rulespec.cli.inputs import EditionFile, load_edition
from rulespec.cli.output import say_json
from rulespec.core.words import seat_name
from rulespec.files import read_text
from rulespec.records import read_record


def command(files: Annotated[list[str], typer.Argument()], edition: EditionFile = None) -> None:
    """Replay game records."""
    for file in files:
        record = read_record(read_text(file), load_edition(edition))
        for step, state in enumerate(record.states()):
            result = record.game.outcome(state)
            say_json(
                {
                    "file": file,
                    "step": step,
                    "legal": [str(move) for move in record.game.legal_moves(state)],
                    "winners": result and [seat_name(seat) for seat in result.winners],
                    "scores": result and result.scores,
                }
            )
