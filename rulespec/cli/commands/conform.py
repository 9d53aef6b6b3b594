import os
import signal
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from rulespec.cli.inputs import EditionFile, Overwrite, load_edition, takes_house_rules
from rulespec.cli.output import say, say_json
from rulespec.core.errors import InvalidInput


def _many(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=f"{help} May be repeated.")


def _file(help: str) -> Any:
    return typer.Option(metavar="FILE", help=help)


@takes_house_rules
def command(
    port: Annotated[
        list[str], typer.Argument(metavar="-- COMMAND...", help="What starts the port.")
    ],
    game: Annotated[
        list[str] | None, _many("--game", "NAME", "Only this game or .py file.")
    ] = None,
    op: Annotated[list[str] | None, _many("--op", "NAME", "Only this operation.")] = None,
    rule: Annotated[list[str] | None, _many("--rule", "ID", "Only vectors of this rule.")] = None,
    only: Annotated[list[str] | None, _many("--only", "ID", "Only this id; * is any text.")] = None,
    skip: Annotated[list[str] | None, _many("--skip", "ID", "Not this id; * is any text.")] = None,
    vectors: Annotated[
        list[Path] | None, _many("--vectors", "PATH", "Run this file or directory, not the suite.")
    ] = None,
    known_failures: Annotated[Path | None, _file("Ids that may fail, one a line.")] = None,
    list_failures: Annotated[Path | None, _file("Write the ids that fail, in that form.")] = None,
    random_games: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Of each game. By default 200, after a clean suite."),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Of the random games. By default fresh.")] = None,
    save: Annotated[Path | None, _file("For what random games find. By default ID.jsonl.")] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="For each answer, or each 50 steps of one.")
    ] = 4.0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    report: Annotated[Path | None, _file("Also write the JSON report here.")] = None,
    junit: Annotated[Path | None, _file("Also write JUnit XML here.")] = None,
    edition: EditionFile = None,
    overwrite: Overwrite = False,
) -> None:
    """Test a port in any language, and say which rule it got wrong.

    Exit status: 0 passed, 1 a failure, a broken port or nothing checked, 2 a wrong call.
    """
    import json

    from rulespec.core.words import read_word, spellings
    from rulespec.files import refuse_overwrite, write_text
    from rulespec.games import find_game, find_rule, variant_in_force
    from rulespec.porting.conformance import report as reports
    from rulespec.porting.conformance.choosing import Filters, Patterns, read_known_failures
    from rulespec.porting.conformance.run import Plan, conform, save_discovery
    from rulespec.porting.protocol.operations import OPERATIONS

    if not 0 < timeout <= 86_400:
        raise InvalidInput("--timeout must be more than 0 seconds, and at most a day")
    operation = f"an operation ({', '.join(OPERATIONS)})"
    plan = Plan(
        command=port,
        timeout=timeout,
        filters=Filters(
            games=tuple(dict.fromkeys(find_game(name).name for name in game or ())),
            operations=tuple(
                read_word(name, spellings(OPERATIONS), operation) for name in op or ()
            ),
            rules=tuple(find_rule(id, variant_in_force()).id for id in rule or ()),
            only=Patterns(only or []),
            skip=Patterns(skip or []),
        ),
        known=read_known_failures(known_failures) if known_failures else Patterns([]),
        vectors=vectors or [],
        edition=load_edition(edition),
        random_games=random_games,
        seed=int.from_bytes(os.urandom(4)) if seed is None else seed,
        save=save,
        overwrite=overwrite,
    )
    outputs = [path for path in (save, report, junit, list_failures) if path]
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise InvalidInput("two of the files to write have the same name")
    for path in outputs:
        refuse_overwrite(path, overwrite)
    # A runner that is told to stop must still end the port.
    usual = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        run = conform(plan, _track)
    finally:
        signal.signal(signal.SIGTERM, usual)
    # A closed pipe must not cost the files, nor a full disk the printed report.
    try:
        save_discovery(plan, run)
        if report:
            write_text(report, json.dumps(reports.as_json(run), indent=2) + "\n", overwrite)
        if junit:
            write_text(junit, reports.as_junit(run), overwrite)
        if list_failures:
            write_text(list_failures, reports.as_known_failures(run), overwrite)
    finally:
        if as_json:
            say_json(reports.as_json(run))
        else:
            say(reports.as_text(run))
    raise typer.Exit(0 if run.ok else 1)


def _track(items: Sequence[Any], label: str) -> Iterable[Any]:
    """A progress bar, on a terminal only."""
    if not (items and sys.stderr.isatty()):
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, label, console=Console(stderr=True), transient=True)
