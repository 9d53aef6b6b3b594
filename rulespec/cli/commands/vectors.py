from pathlib import Path
from typing import Annotated

import typer

from rulespec.cli.inputs import EditionFile, Overwrite, load_edition, takes_house_rules
from rulespec.cli.output import say
from rulespec.cli.stopping import stopping_cleanly


@takes_house_rules
def command(
    directory: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the suite.")],
    game: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Only this game or .py file. May be repeated."),
    ] = None,
    edition: EditionFile = None,
    overwrite: Overwrite = False,
    coverage: Annotated[
        bool, typer.Option("--coverage", help="Also write what they cover, as GAME/coverage.html.")
    ] = False,
) -> None:
    """Write the test vectors, with schemas, types and a runner that need no Python."""
    from rulespec.files import refuse_overwrite
    from rulespec.games import find_game
    from rulespec.porting.vectors.building import build_suite, coverage_of
    from rulespec.porting.vectors.writing import write_suite

    games = dict.fromkeys(map(find_game, game)) if game else None
    box = load_edition(edition)
    refuse_overwrite(directory, overwrite)
    vectors = build_suite(games, box)
    played = dict.fromkeys(vector.question.codec.game for vector in vectors)
    tables = [coverage_of(each, box) for each in played if coverage]
    with stopping_cleanly():
        notices = write_suite(vectors, directory, overwrite, tables)
    say(f"Wrote {len(vectors):,} vectors to {directory}")
    for notice in notices:
        say(notice)
