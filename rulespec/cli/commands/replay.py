from typing import Annotated

import typer

from rulespec.cli.inputs import EditionFile, load_edition, takes_house_rules


@takes_house_rules
def command(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Records, or - for standard input.")
    ],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one JSON object for each position.")
    ] = False,
    steps: Annotated[
        bool, typer.Option("--steps", help="Show the board after every move, not only the last.")
    ] = False,
    series: Annotated[
        bool, typer.Option("--series", help="Score the files as the games of a series, in order.")
    ] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Also check every invariant on every position.")
    ] = False,
    edition: EditionFile = None,
) -> None:
    """Replay game records, and show the board and the result.

    Exit status: 0 all replayed, 1 an illegal move or a failed check, 2 a file that cannot be read.
    """
    from rulespec.cli.replaying import Replayer, Tally

    replayer = Replayer(load_edition(edition), as_json, steps, check, Tally() if series else None)
    raise typer.Exit(max(map(replayer.replay, files)))
