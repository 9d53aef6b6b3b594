"""`rulespec prove`"""

import json
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rulespec.cli.inputs import (
    EditionFile,
    Overwrite,
    cores,
    house_rules_key,
    load_edition,
    takes_house_rules,
)
from rulespec.cli.output import complain, say, say_json
from rulespec.cli.stopping import stopping_cleanly
from rulespec.core.errors import InvalidInput

if TYPE_CHECKING:
    from rulespec.verify import Theorem
    from rulespec.verify.settings import Settings


@takes_house_rules
def command(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME]...",
            help="Theorems, patterns with *, or Python files of your own claims. Default: all.",
        ),
    ] = None,
    headline: Annotated[bool, typer.Option("--headline", help="Only the headline ones.")] = False,
    game: Annotated[str | None, typer.Option(metavar="NAME", help="Only this game's.")] = None,
    rule: Annotated[
        str | None, typer.Option(metavar="ID", help="Only those that can reach this rule.")
    ] = None,
    shard: Annotated[
        str | None, typer.Option(metavar="I/N", help="Only the I-th of N shares of them.")
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List them without proving.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a line.")] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Show claims, premises, rules and games.")
    ] = False,
    fail_fast: Annotated[
        bool, typer.Option("--fail-fast", help="Stop when a selected theorem is not settled.")
    ] = False,
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", "-j", min=1, max=256, help="Workers. Default: one a core, up to 8."),
    ] = None,
    effort: Annotated[
        int | None,
        typer.Option(min=1, max=2**32 - 1, help="z3's resource limit for one question."),
    ] = None,
    search: Annotated[
        int | None, typer.Option(min=0, metavar="MOVES", help="Moves to try in looking for a game.")
    ] = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="Search only games of this many players.")
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="Search only under this option. May be repeated."),
    ] = None,
    witness: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A record of your own that shows or breaks the claim."),
    ] = None,
    no_cache: Annotated[
        bool, typer.Option("--no-cache", help="Neither read nor write .rulespec_cache/.")
    ] = False,
    edition: EditionFile = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the JSON lines here.")
    ] = None,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write JUnit XML.")] = None,
    smtlib: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write every obligation as SMT-LIB.")
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Prove theorems about the rules with z3."""
    from rulespec.cli import proving
    from rulespec.files import new_directory, write_text
    from rulespec.files.writing import expect_writable
    from rulespec.games import LEFT_OUT, variant_in_force
    from rulespec.verify import reports
    from rulespec.verify.claims.selection import is_file, select, without_repeats
    from rulespec.verify.proving.cache import FOLDER, Cache
    from rulespec.verify.runner import ProofRun
    from rulespec.verify.settings import Settings

    began = time.monotonic()
    limits: dict[str, Any] = {
        k: v for k, v in (("effort", effort), ("search", search)) if v is not None
    }
    variant = variant_in_force()
    limits |= {"export": smtlib is not None, "cache": not no_cache}
    settings = Settings(edition=load_edition(edition), variant=variant, **limits)
    chosen = select(
        names or (), game=game, rule=rule, headline=headline, shard=shard, variant=variant
    )
    settings = _searching(settings, chosen, players, option, witness)
    if listing:
        return _list(chosen, as_json, verbose)
    outputs = list(filter(None, (report, junit, smtlib)))
    for index, path in enumerate(outputs):
        expect_writable(path, overwrite, is_directory=path is smtlib)
        if not path.is_char_device() and path.resolve() in map(Path.resolve, outputs[:index]):
            raise InvalidInput("is named for two outputs", file=str(path))

    run = ProofRun(chosen, settings, None if no_cache else Cache(FOLDER))
    if fail_fast:
        run.put_first(chosen)
    files = tuple(filter(is_file, without_repeats(names or ())))
    asked = {each.name for each in chosen}
    results = []
    if variant and variant.house_rules and not as_json:
        say(variant.house_rules.notice)
    tick = proving.progress(run)
    with closing(run.results_as_they_come(jobs or cores(), files, tick)) as coming, closing(tick):
        for result in coming:
            tick.close()
            # What is only assumed is proved as well, and a program hears of it if that fails.
            if result.name in asked or not result.ok:
                results.append(result)
                if as_json:
                    say_json(result.as_json())
            if not as_json:
                proving.show(result, verbose)
            sys.stdout.flush()
            if fail_fast and result.name in asked and not result.ok:
                break
    if not as_json:
        say(proving.summary(list(run.results.values()), time.monotonic() - began))

    results.sort(key=lambda each: list(run.theorems).index(each.name))
    if report:
        write_text(report, "".join(json.dumps(r.as_json()) + "\n" for r in results), overwrite)
    if junit:
        write_text(junit, reports.junit(results), overwrite)
    if smtlib:
        with stopping_cleanly(), new_directory(smtlib, overwrite) as folder:
            for name, text in reports.smtlib_files(run):
                (folder / name).parent.mkdir(exist_ok=True)
                (folder / name).write_text(text, encoding="utf-8")
    for name, why in run.refusals.items():
        complain(f"{name}: {why}")
    # Asked for every game's theorems, a run that could not load some has not passed.
    is_partial = LEFT_OUT and not (names or game or variant)
    raise typer.Exit(2 if run.refusals or is_partial else 0 if all(results) else 1)


def _searching(
    settings: "Settings",
    chosen: "tuple[Theorem, ...]",
    players: int | None,
    option: list[str] | None,
    witness: Path | None,
) -> "Settings":
    from rulespec.core.options import read_options
    from rulespec.records import load_record

    options: Any = None
    if option and chosen:
        if len({each.game for each in chosen}) > 1:
            raise InvalidInput("--option is for one game's claims: choose them, or give --game")
        options = read_options(chosen[0].of.options_type, option)
    record = load_record(witness, settings.edition) if witness else None
    return settings.searching(chosen, players, options, record)


def _list(chosen: "tuple[Theorem, ...]", as_json: bool, verbose: bool) -> None:
    for each in chosen:
        if as_json:
            facts = {"name": each.name, "game": each.game, "expected": each.expected}
            say_json({**facts, "headline": each.headline, "claim": each.text} | house_rules_key())
        else:
            say(f"{each.name}: {each.text}" if verbose else each.name)
