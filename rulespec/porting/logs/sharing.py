"""Checking many files on several cores, with the output that one core would give.

A worker only vouches for a sound file. Any other file is checked again here, in its turn.
"""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import closing
from functools import cache
from typing import Any

from rulespec.contract.game import AnyGame
from rulespec.games import in_force, variant_in_force
from rulespec.porting.logs.checking import Checker
from rulespec.verify.workers import Pool

Findings = Iterator[tuple[int, str]]
Counts = tuple[int, int, str | None]

FEWEST_SHARED = 8
"""Fewer games than this are checked in the time that workers take to start."""


def findings_by_file(
    checker: Checker, files: Sequence[str], jobs: int
) -> Iterator[tuple[str, Findings]]:
    """Each file in order, with what `checker.findings` gives for it."""
    # A pipe can be read only once, and a name such as /dev/stdin means another file to a worker.
    paths = {file: os.path.realpath(file) for file in files if file != "-" and os.path.isfile(file)}
    if jobs == 1 or len(paths) < FEWEST_SHARED:
        yield from ((file, checker.findings(file)) for file in files)
        return
    with closing(Pool(min(jobs, len(paths)))) as pool:
        rest = checker.edition, variant_in_force()
        coming = {file: pool.submit(_counts_if_sound, paths[file], *rest) for file in paths}
        for file in files:
            yield (
                file,
                _vouched(checker, file, coming[file]) if file in coming else checker.findings(file),
            )


def _vouched(checker: Checker, file: str, coming: "Future[Counts | None]") -> Findings:
    while not wait([coming], timeout=1).done:
        checker.progress()
    if coming.exception() or not (counts := coming.result()):
        yield from checker.findings(file)
        return
    games, moves, notice = counts
    checker.games, checker.moves = checker.games + games, checker.moves + moves
    checker.notice = checker.notice or notice
    checker.progress()


def _counts_if_sound(file: str, edition: Any, variant: AnyGame | None) -> Counts | None:
    checker = _workers_own(edition)
    checker.games, checker.moves, checker.notice = 0, 0, None
    with in_force(variant):
        is_sound = next(checker.findings(file), None) is None
    return (checker.games, checker.moves, checker.notice) if is_sound else None


_workers_own = cache(Checker)
