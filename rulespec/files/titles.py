"""Saying what was passed over in a file, so that nothing is dropped in silence."""

import logging
from collections.abc import Iterable
from os import fspath

from rulespec.core.words import quoted
from rulespec.files.reading import AnyPath

LOG = logging.getLogger("rulespec")
_MOST_QUOTED = 10


def report_passed_over(
    lines: Iterable[tuple[int, str]], file: AnyPath | None, taken_for: str = "a title"
) -> None:
    """Warn of each of these numbered lines, unless it is only an ornament such as `=====`."""
    worded = [(number, text) for number, text in lines if any(map(str.isalnum, text))]
    where = "" if file is None else f"{fspath(file)}: "
    for number, text in worded[:_MOST_QUOTED]:
        LOG.warning("%sline %d: %s is passed over as %s", where, number, quoted(text), taken_for)
    if rest := worded[_MOST_QUOTED:]:
        LOG.warning("%sso are %d more, up to line %d", where, len(rest), rest[-1][0])
