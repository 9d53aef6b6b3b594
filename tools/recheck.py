"""Put the questions that `rulespec prove --smtlib DIR` exported to cvc5, and compare with z3.

Each file is solved in a process of its own, which is never shown z3's answer.
"""

import argparse
import os
import re
import resource
import signal
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Literal, NamedTuple, get_args

Outcome = Literal["agreed", "disagreed", "unfinished", "error"]

SOLVER = Path(__file__).with_name("recheck_solver.py")
STATUS = re.compile(r"^\(set-info :status (sat|unsat|unknown)\)$", re.MULTILINE)
OUT_OF_MEMORY = re.compile(r"MemoryError|bad_alloc|allocate memory|memory exhausted")


class Result(NamedTuple):
    outcome: Outcome
    reason: str = ""


def recheck(file: Path, seconds: int, megabytes: int) -> Result:
    try:
        text = file.read_text(encoding="utf-8")
    except (OSError, UnicodeDecodeError) as error:
        return Result("error", f"it cannot be read: {error}")
    statuses = STATUS.findall(text)
    if len(statuses) != 1:
        return Result("error", f"it must have one :status line, not {len(statuses)}")
    # Shown the status, cvc5 aborts when its own answer differs.
    solved = subprocess.run(
        [sys.executable, SOLVER, str(seconds), str(megabytes)],
        input=STATUS.sub("", text),
        capture_output=True,
        encoding="utf-8",
    )
    if solved.returncode == -signal.SIGXCPU:
        return Result("unfinished", f"cvc5 needs over {seconds} s")
    if solved.returncode != 0 and OUT_OF_MEMORY.search(solved.stderr):
        return Result("unfinished", f"cvc5 needs over {megabytes} MB")
    if solved.returncode != 0:
        last_line = solved.stderr.strip().rpartition("\n")[2]
        return Result("error", last_line[:300] or f"cvc5 ended with code {solved.returncode}")
    return compare(statuses[0], solved.stdout.split())


def compare(status: str, answers: Sequence[str]) -> Result:
    if len(answers) != 1:
        return Result("error", f"it must ask one question, not {len(answers)}")
    both = f"its status is {status}, and cvc5 says {answers[0]}"
    if "unknown" in (status, answers[0]):
        return Result("unfinished", both)
    return Result("agreed") if status == answers[0] else Result("disagreed", both)


def files_in(path: Path) -> list[Path]:
    return [path] if path.is_file() else sorted(path.rglob("*.smt2"))


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be 1 or more, not {text}")
    return int(text)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def parser() -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(description=__doc__)
    add = made.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="a file, or a folder of .smt2 files")
    add("--jobs", type=positive, default=cores(), help="files at once (default: one a core)")
    add("--seconds", type=positive, default=120, help="processor time for a file (default: 120)")
    add("--megabytes", type=positive, default=2000, help="memory for a file (default: 2000)")
    add("--must-finish", action="store_true", help="fail if any file is unfinished")
    return made


def main() -> int:
    options = parser().parse_args()
    try:
        solver = f"cvc5 {version('cvc5')}"
    except PackageNotFoundError:
        sys.exit("this needs cvc5: install it, or rulespec with its 'recheck' extra")
    # Every path must hold a file, or a renamed theorem would drop out of a selection unseen.
    if empty := [str(path) for path in options.paths if not files_in(path)]:
        sys.exit(f"no .smt2 file found in {', '.join(empty)}")
    files = list(dict.fromkeys(file for path in options.paths for file in files_in(path)))

    counts: Counter[Outcome] = Counter()
    with ThreadPoolExecutor(options.jobs) as pool:
        results = pool.map(lambda file: recheck(file, options.seconds, options.megabytes), files)
        for file, result in zip(files, results):
            counts[result.outcome] += 1
            if result.outcome != "agreed":
                print(f"{result.outcome:<10} {file}: {result.reason}", flush=True)

    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    tally = ", ".join(f"{outcome} {counts[outcome]}" for outcome in get_args(Outcome))
    print(f"{solver}: files {len(files)}, {tally} ({used.ru_utime + used.ru_stime:.1f} s)")
    excused = 0 if options.must_finish else counts["unfinished"]
    return 0 if counts["agreed"] and counts["agreed"] + excused == len(files) else 1


if __name__ == "__main__":
    sys.exit(main())
