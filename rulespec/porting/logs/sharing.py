"""Checking many games on several cores, with the output that one core would give.

This process reads the files, and workers check the games. A game that raises an error in a worker
is checked again here, in its turn.
"""

import gc
import marshal
import sys
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import ExitStack, closing, suppress
from functools import cache
from itertools import chain, groupby, islice
from logging.handlers import BufferingHandler
from typing import Any

from attrs import define, frozen

from rulespec.contract.game import AnyGame
from rulespec.core.errors import InvalidInput
from rulespec.files import in_file
from rulespec.files.titles import LOG
from rulespec.games import in_force, variant_in_force
from rulespec.porting.logs.checking import Checker, Findings
from rulespec.porting.logs.reading import Entry, Log, games_in
from rulespec.verify.workers import Pool

FEWEST_SHARED = 600
"""Fewer lines than this are checked in the time that workers take to start."""
_LONGEST_SHARED = 5_000
"""A game of more entries is checked here as it is read, so that it need not fit in memory."""
_GAMES_AHEAD = 4
"""For each worker."""


@frozen
class _Checked:
    findings: list[tuple[int, str]]
    warnings: list[str]
    games: int
    moves: int
    inferred: int
    notice: str | None


@define
class _Game:
    file: int
    log: Log | bytes
    """Marshalled if it is whole. That is quicker to send, and the garbage collector skips it."""
    lines: int = 0
    coming: "Future[_Checked] | None" = None


def findings_by_file(
    checker: Checker, files: Sequence[str], jobs: int
) -> Generator[tuple[str, Findings], None, None]:
    """Each file in order, with what `checker.findings` gives for it."""
    if jobs == 1:
        yield from ((file, checker.findings(file)) for file in files)
        return
    done: set[int] = set()
    with closing(_shared_out(_games(files, done), files, checker.edition, jobs)) as shared:
        for number, games in groupby(shared, lambda game: game.file):
            yield files[number], _findings(checker, files[number], games)
            done.add(number)


def _games(files: Sequence[str], done: set[int]) -> Iterator[_Game]:
    """A file that is `done` has been refused, and is read no further."""
    for number, file in enumerate(files):
        entries: list[Entry] = []
        try:
            for log in games_in(file):
                if isinstance(log, str):
                    yield _Game(number, marshal.dumps(log), log.count("\n"))
                    continue
                entries += islice(log, _LONGEST_SHARED)
                read, entries = entries, []
                if len(read) < _LONGEST_SHARED:
                    yield _Game(number, marshal.dumps(read), len(read))
                else:
                    yield _Game(number, chain(read, log))
                if number in done:
                    break
        except InvalidInput as error:
            yield _Game(number, _cut_short(entries, error))


def _cut_short(entries: list[Entry], error: InvalidInput) -> Iterator[Entry]:
    yield from entries
    raise error


def _shared_out(
    games: Iterator[_Game], files: Sequence[str], edition: Any, jobs: int
) -> Generator[_Game, None, None]:
    """The same games. Once there have been enough, each goes to a worker ahead of its turn."""
    ahead, unsent, lines = deque[_Game](), deque[_Game](), 0
    with ExitStack() as stack:
        pool = None
        for game in games:
            ahead.append(game)
            if not isinstance(game.log, bytes):  # Nothing after it can be read until it has been.
                unsent.clear()
                while ahead:
                    yield ahead.popleft()
                continue
            unsent.append(game)
            if (lines := lines + game.lines + 1) < FEWEST_SHARED:
                continue
            pool = pool or stack.enter_context(closing(Pool(jobs)))
            while unsent:
                each = unsent.popleft()
                with suppress(BrokenExecutor):  # A worker was killed, so the rest is done here.
                    each.coming = pool.submit(
                        _checked, each.log, files[each.file], edition, variant_in_force()
                    )
            while len(ahead) > jobs * _GAMES_AHEAD:
                yield ahead.popleft()
        yield from ahead


def _findings(checker: Checker, file: str, games: Iterator[_Game]) -> Findings:
    with in_file(file):
        for game in games:
            while game.coming and not wait([game.coming], timeout=0.2).done:
                checker.progress()
            if not game.coming or game.coming.exception():
                yield from checker.findings_in(_unpacked(game.log), file)
                continue
            checked = game.coming.result()
            for warning in checked.warnings:
                LOG.warning("%s", warning)
            checker.games += checked.games
            checker.moves += checked.moves
            checker.inferred += checked.inferred
            checker.notice = checker.notice or checked.notice
            yield from checked.findings
            checker.progress()


def _unpacked(log: Log | bytes) -> Log:
    return marshal.loads(log) if isinstance(log, bytes) else log


def _checked(log: Log | bytes, file: str, edition: Any, variant: AnyGame | None) -> _Checked:
    checker, held = _workers_own(edition), BufferingHandler(sys.maxsize)
    checker.games, checker.moves, checker.inferred, checker.notice = 0, 0, 0, None
    LOG.handlers = [held]
    with in_force(variant):
        findings = list(checker.findings_in(_unpacked(log), file))
    warnings = [each.getMessage() for each in held.buffer]
    return _Checked(
        findings, warnings, checker.games, checker.moves, checker.inferred, checker.notice
    )


@cache
def _workers_own(edition: Any) -> Checker:
    gc.set_threshold(50_000)  # As in the command's own process.
    return Checker(edition)
