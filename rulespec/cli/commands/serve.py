import sys
from typing import Annotated

import typer

from rulespec.cli.inputs import EditionFile, load_edition, takes_house_rules
from rulespec.core.errors import InvalidInput


@takes_house_rules
def command(
    edition: EditionFile = None,
    structured_moves: Annotated[
        bool, typer.Option("--structured-moves", help="Answer with each move as an object.")
    ] = False,
) -> None:
    """Answer the port protocol as the reference: JSON lines on standard input and output."""
    from rulespec.porting.protocol.server import serve

    if sys.stdin is None:
        raise InvalidInput("standard input is closed")
    serve(sys.stdin.buffer, sys.stdout.buffer, load_edition(edition), structured_moves)
