"""Showing a run of the prover to a person."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from textwrap import fill, indent
from typing import Any

from rulespec.cli.output import say
from rulespec.verify.results import Result
from rulespec.verify.runner import ProofRun


@contextmanager
def progress(run: ProofRun) -> Iterator[Callable[[Any], None]]:
    """A bar on a terminal. Elsewhere the results, printed as they come, are the progress."""
    if not sys.stderr.isatty():
        yield lambda task: None
        return
    from rich.console import Console  # It takes 0.05 s to load.
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    console = Console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(
        *columns,
        TextColumn("{task.description}", markup=False),
        console=console,
        transient=True,
        redirect_stdout=Console().is_terminal,
    ) as bar:
        cases = bar.add_task("", total=run.size)
        yield lambda task: bar.update(cases, advance=1, total=run.size, description=task.owner)


def show(result: Result, verbose: bool) -> None:
    say(f"{result.status:<10} {result.name}  ({result.seconds:.1f} s)")
    notes = []
    if result.assumes or result.rules:
        assumed = f"assumes {', '.join(result.assumes)}; " if result.assumes else ""
        rules = "1 rule" if len(result.rules) == 1 else f"{len(result.rules)} rules"
        notes.append(f"{assumed}rests on {rules}")
    if result.limits:
        notes.append(f"limits: {result.limits}")
    if verbose or not result.ok:
        notes.append(f"claim: {result.claim}")
    if result.reason:
        notes.append(result.reason)
    if verbose:
        notes += [*result.premises, f"rules: {', '.join(result.rules) or 'none'}"]
    for note in notes:
        say(
            fill(
                note, 100, initial_indent=_MARGIN, subsequent_indent=_MARGIN, break_on_hyphens=False
            )
        )
    if result.counterexample:
        say(indent(f"Confirmed on the real code:\n{result.counterexample}", _MARGIN))
    if verbose or result.reason:
        for record in result.records:
            say(indent(f"A legal game from the deal:\n{record.rstrip()}", _MARGIN))


_MARGIN = " " * 11


def summary(results: Sequence[Result], seconds: float) -> str:
    counts = Counter(each.status for each in results)
    listed = ", ".join(f"{count} {status}" for status, count in counts.items())
    lines = [f"{listed or 'nothing in this shard'} in {seconds:.0f} s"]
    if results and results[0].house_rules:
        lines.append(f"Under the house rules {results[0].house_rules}:")
        for heading in _HEADINGS:
            if names := ", ".join(each.name for each in results if _heading(each) == heading):
                told = f"  {heading}: {names}"
                lines.append(fill(told, 100, subsequent_indent="    ", break_on_hyphens=False))
    return "\n".join(lines)


_HEADINGS = "holding", "broken by a legal game", "failed, though no game was found", "unknown"


def _heading(result: Result) -> str:
    holding, broken, failed, unknown = _HEADINGS
    if result.status == "failed":
        return broken if result.records else failed
    return holding if result.ok else unknown
