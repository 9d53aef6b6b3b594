"""A record's text as people type it, sorted into a title, header lines and moves."""

import re
from collections.abc import Iterator

from attrs import frozen

from rulespec.core.words import folded, plain_spaces

_LINE_END = re.compile("\r\n|[\n\r\x85\u2028\u2029]")
# A bare number is taken off a move only, so that a title such as "3 continents" stays whole.
_NUMBERING = re.compile(
    r"(?:(?:move|step|turn|round|coup|tour|n[o\u00b0]\.?) ?)?[(\[]?[0-9]++(?:\.[0-9]++)?"
    r"[ .,;/):\]\u00b0\u2013\u2014-]*+(?=p[0-9])"
    r"|(?:[0-9]++[.)] ?|[-*+\u2013\u2014\u2022] )(?=[^\W\d])",
    re.IGNORECASE,
)
_MOVE_START = re.compile(r"p[0-9]++ +[^ ]", re.IGNORECASE)
_FENCE = re.compile(r"\A\s*+(?:`{3,}+|~{3,}+)(?: ?[a-zA-Z]++\s*+\Z)?|```\s*+\Z")


@frozen
class Line:
    """A line without its comment and numbering. Only a line shaped `key: value` has a key."""

    number: int
    text: str
    key: str | None = None
    value: str = ""


def unfenced(line: str) -> str:
    """A line without a Markdown code fence. Chat programs put one on a line that holds text."""
    return _FENCE.sub("", line) if "```" in line or "~~~" in line else line


def record_lines(text: str) -> Iterator[Line]:
    """The lines that hold anything. Their numbers count every line from 1."""
    # Some Windows programs still end a file with Ctrl-Z.
    for number, raw in enumerate(_LINE_END.split(plain_spaces(text).rstrip("\x1a")), start=1):
        line = " ".join(unfenced(raw.partition("#")[0]).split())
        if not line:
            continue
        if numbering := _NUMBERING.match(line):
            line = line[numbering.end() :]
        key, colon, value = line.replace("\uff1a", ":", 1).partition(":")
        if colon and not _MOVE_START.match(key):
            yield Line(number, line, "-".join(folded(key).split()), value.strip())
        else:
            yield Line(number, line)
