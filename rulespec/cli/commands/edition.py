from pathlib import Path
from typing import Annotated

import typer

from rulespec.cli.inputs import Overwrite
from rulespec.cli.output import say
from rulespec.files import write_text
from rulespec.games import edition_files, edition_files_of, load_edition


def command(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A filled-in edition file to check.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the template here, or a tidy copy of FILE."),
    ] = None,
    game: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose template, if several games have one.")
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Write a template for your own box, or check a filled one.

    Without arguments the template is printed. It starts from the stand-in's invented data.
    """
    named = None if game is None else edition_files(game)
    edition = None if file is None else load_edition(file)
    files = (named or edition_files()) if edition is None else edition_files_of(edition)
    if edition is not None:
        say(f"{file} is a valid edition.\n{files.describe(edition)}")
    if out is not None:
        write_text(out, files.write(edition), overwrite)
        hint = f" Fill it in, then check it with: rulespec edition {out}"
        say(f"Wrote {out}.{hint if edition is None else ''}")
    elif edition is None:
        say(files.write(None).rstrip())
