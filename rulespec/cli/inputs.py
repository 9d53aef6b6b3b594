"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from rulespec import games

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
    return None if path is None else games.load_edition(path)
