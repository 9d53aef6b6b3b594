from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from rulespec.cli.inputs import EditionFile, Overwrite, cores, load_edition, takes_house_rules
from rulespec.cli.output import complain, say
from rulespec.cli.progress import Progress
from rulespec.core.errors import InvalidInput

_MOST_IN_JUNIT = 20
_SECONDS_OF_SILENCE = 2
_NO_MOVE = (
    "no move was found, so only the start was checked. A line that begins with # is a comment"
)
_INFERRED = (
    "a shuffle is left out, so the moves were checked under a deal inferred to fit them, "
    "and may be illegal under the real one"
)


@takes_house_rules
def command(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Records or JSON traces, or - for standard input."),
    ],
    junit: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write JUnit XML, one test a file.")
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", "-j", min=1, max=256, help="Workers. Default: one a core, up to 8."),
    ] = None,
    edition: EditionFile = None,
    overwrite: Overwrite = False,
) -> None:
    """Check a port's own logs for legality and against every invariant.

    Exit status: 0 all sound, 1 a finding, 2 a file that cannot be read.
    """
    from rulespec.files import refuse_overwrite, write_text
    from rulespec.files.junit import JUnitCase, junit_xml
    from rulespec.porting.logs.checking import Checker
    from rulespec.porting.logs.sharing import findings_by_file

    def so_far() -> str:
        place = f"file {len(cases) + 1:,} of {len(files):,}"
        return f"checking {place}; games: {checker.games:,}, moves: {checker.moves:,}"

    progress = Progress(so_far, every=_SECONDS_OF_SILENCE)
    checker = Checker(load_edition(edition), progress=progress)
    cases: list[JUnitCase] = []
    if junit:
        refuse_overwrite(junit, overwrite)
    findings = unreadable = moveless = 0
    with closing(findings_by_file(checker, files, jobs or cores())) as by_file, closing(progress):
        for file, found in by_file:
            kept: list[str] = []
            error, moves, inferred = None, checker.moves, checker.inferred
            try:
                for line, finding in found:
                    findings += 1
                    progress.close()
                    say(told := f"{file}: line {line}: {finding}")
                    kept += [told][: _MOST_IN_JUNIT - len(kept)]
            except InvalidInput as refusal:
                unreadable += 1
                progress.close()
                complain(error := str(refusal))
            skipped = None if kept or error or checker.moves > moves else _NO_MOVE
            moveless += bool(skipped)
            if not (kept or skipped) and checker.inferred > inferred:
                skipped = _INFERRED
            if skipped:
                progress.close()
                say(f"{file}: warning: {skipped}")
            cases.append(
                JUnitCase(file, failure="\n".join(kept) or None, error=error, skipped=skipped)
            )
    notices = [checker.notice] if checker.notice else []
    for notice in notices:
        say(notice)
    counts = f"games: {checker.games:,}, moves: {checker.moves:,}, findings: {findings:,}"
    passed = "PASSED IN PART" if moveless or checker.inferred else "PASSED"
    verdict = "FAILED" if findings or unreadable else passed
    counts += f", inferred deals: {checker.inferred:,}" if checker.inferred else ""
    counts += f", files with no move: {moveless:,}" if moveless else ""
    say(f"{verdict} {counts}" + (f", unreadable files: {unreadable:,}" if unreadable else ""))
    if junit:
        write_text(junit, junit_xml("rulespec check", cases, notices), overwrite)
    raise typer.Exit(2 if unreadable else 1 if findings else 0)
