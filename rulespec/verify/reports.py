"""A run as files: JUnit XML, and SMT-LIB for another solver."""

from collections.abc import Iterator, Sequence

from rulespec.files.junit import JUnitCase, junit_xml
from rulespec.verify.claims.extremes import bounded
from rulespec.verify.proving.obligations import obligations
from rulespec.verify.results import Result
from rulespec.verify.runner import ProofRun


def junit(results: Sequence[Result]) -> str:
    cases = (
        JUnitCase(
            name=each.name,
            classname=each.game,
            seconds=each.seconds,
            failure=None if each.ok else f"{each.status} ({each.failure}): {each.reason}\n{each}",
            skipped=each.reason if each.status == "not-applicable" else None,
        )
        for each in results
    )
    under = {f" under the house rules {each.house_rules}" for each in results if each.house_rules}
    return junit_xml("".join(["rulespec prove", *under]), cases)


_MEANINGS = {
    "claim": "Is there a counterexample? The proof is 'unsat'.",
    "premises": "Can the premises hold? 'unsat' means that this case is empty.",
}
_GUESS = "Does a step break the claim? The case's proof needs 'unsat'."


def smtlib_files(run: ProofRun) -> Iterator[tuple[str, str]]:
    """A relative path and a text for each question that decided a case."""
    for task, done in run.done.items():
        if task.job == "case" and (finding := done.found):
            theorem = bounded(run.theorems[task.owner], task.bound)
            label = obligations(theorem)[task.obligation].label
            label += "" if task.bound is None else f"+{task.bound}"
            for question, script in finding.scripts.items():
                meaning = _MEANINGS.get(question, _GUESS)
                heading = f"; {task.owner}, {label}, case {task.pins}\n; {meaning}\n"
                if house_rules := run.theorems[task.owner].of.house_rules:
                    heading += f"; {house_rules.notice}\n"
                yield f"{task.owner}/{label}.{task.case}.{question}.smt2", heading + script
