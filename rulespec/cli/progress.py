"""What a long command is doing, on standard error."""

import shutil
import sys
from collections.abc import Callable
from time import monotonic

from rulespec.cli.output import complain
from rulespec.core.words import printable


class Progress:
    """Call it often. It shows `line()` in place on a terminal, and else `every` so many seconds."""

    def __init__(self, line: Callable[[], str], every: float) -> None:
        self._line, self._is_terminal = line, sys.stderr.isatty()
        self._every = 0.2 if self._is_terminal else every
        self._last, self._is_shown = monotonic(), False

    def __call__(self) -> None:
        if monotonic() - self._last < self._every:
            return
        self._last = monotonic()
        if self._is_terminal:
            self._overwrite(printable(self._line()))
        else:
            complain(self._line())

    def close(self) -> None:
        """Rub the line out, until the next call."""
        if self._is_shown:
            self._overwrite("")

    def _overwrite(self, line: str) -> None:
        # The cursor goes back to the start, so that a warning does not follow on the same line.
        width = shutil.get_terminal_size().columns - 1
        print(f"\r{line[:width]:<{width}}\r", end="", file=sys.stderr, flush=True)
        self._is_shown = bool(line)
