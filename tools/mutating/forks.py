"""Running a function in a fork, so that nothing a mutant does outlives it."""

import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


class HarnessError(Exception):
    """Something went wrong that is not a mutant's doing. It never counts as a kill."""


def in_fork(function: Callable[[], T], cpu_seconds: float = 0) -> T:
    """The function's result. Raises TimeoutError if it uses more than so much CPU time."""
    sys.stdout.flush()
    reader, writer = os.pipe()
    pid = os.fork()
    if pid == 0:
        try:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
            try:
                answer = function(), None
            except HarnessError as error:
                answer = None, str(error)
            except Exception:
                answer = None, traceback.format_exc()
            with open(writer, "wb") as pipe:
                pickle.dump(answer, pipe)
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader, "rb") as pipe:
        sent = pipe.read()
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    if status == -signal.SIGPROF:
        raise TimeoutError
    result, problem = pickle.loads(sent) if sent else (None, f"a fork died with status {status}")
    if problem:
        raise HarnessError(problem)
    return result


@contextmanager
def watching() -> Iterator[set[tuple[str, str]]]:
    """Collects the file and the name of every function that is entered."""
    codes, entered = set(), set()
    sys.setprofile(lambda frame, event, argument: codes.add(frame.f_code))
    try:
        yield entered
    finally:
        sys.setprofile(None)
        entered.update((code.co_filename, code.co_name) for code in codes)
