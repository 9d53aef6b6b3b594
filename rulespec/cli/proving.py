"""Showing a run of the prover to a person."""

from collections import Counter
from collections.abc import Sequence
from textwrap import fill, indent
from time import monotonic

from rulespec.cli.output import say
from rulespec.cli.progress import Progress
from rulespec.verify.results import SETTLED, Result
from rulespec.verify.runner import ProofRun


def progress(run: ProofRun) -> Progress:
    began = monotonic()

    def line() -> str:
        cases = sum(task.job == "case" for task in run.done)
        doing = ", ".join(dict.fromkeys(f"{_DOING[x.job]} {x.owner}" for x in run.running_tasks))
        return (
            f"{monotonic() - began:.0f} s, {cases} cases done, {run.unsettled} to settle: {doing}"
        )

    return Progress(line, every=5)


_DOING = {"case": "proving", "sample": "sampling", "search": "seeking a game for"}


def show(result: Result, verbose: bool) -> None:
    remark = f"{result.remark}, " if result.remark else ""
    say(f"{result.status:<10} {result.name}  ({remark}{result.seconds:.1f} s)")
    notes = []
    if result.assumes or result.rules:
        assumed = f"assumes {', '.join(result.assumes)}; " if result.assumes else ""
        rules = "1 rule" if len(result.rules) == 1 else f"{len(result.rules)} rules"
        notes.append(f"{assumed}rests on {rules}")
    if result.inherited:
        notes.append(f"brought in {', '.join(result.inherited)}")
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
_STATUSES = *SETTLED, "failed", "unknown"


def summary(results: Sequence[Result], seconds: float) -> str:
    counts = Counter(sorted((each.status for each in results), key=_STATUSES.index))
    listed = ", ".join(f"{count} {status}" for status, count in counts.items())
    cached = sum(each.cached for each in results)
    from_cache = f", {cached} of them from the cache" if cached else ""
    lines = [f"{listed or 'nothing in this shard'} in {seconds:.0f} s{from_cache}"]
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
