"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from rulespec.core.errors import InvalidInput

EditionFile = Annotated[
    Path | None,
    typer.Option(
        "--edition",
        metavar="FILE",
        help="A Forfort edition file. Without one Forfort uses the stand-in (invented data).",
    ),
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace files that already exist.")]


def load_edition(path: Path | None) -> Any:
    if path is None:
        return None
    raise InvalidInput("edition files cannot be read yet")
