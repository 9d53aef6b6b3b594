"""Files of JSON objects: one a line, or each spread over lines, or all in one list."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from rulespec.core.errors import InvalidInput
from rulespec.core.words import plain_spaces
from rulespec.files import parse_json
from rulespec.files.reading import MOST_CHARACTERS

Lines = Iterator[tuple[int, str]]

_MOST_LINES = 500_000
_MOST_IDLE = 100_000
_MOST_TITLE = 1_000
_OPENING = re.compile(r'\{(.*[:"]|\s*\}?$)|\[\s*([\[{\]]|$)')
_NO_TITLE = re.compile(r"[{}]|^p[0-9]+\s*:", re.IGNORECASE)
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


def past_title(lines: Lines) -> tuple[bool, Lines]:
    """If the lines are JSON under a title, or none, those from the JSON on. Else all of them."""
    head = []
    for number, line in lines:
        text = plain_spaces(line[:1000]).strip()
        if _OPENING.match(text):
            return True, chain([(number, line)], lines)
        head.append((number, line))
        # A line with a brace may be damaged JSON, which must not be passed over.
        if len(head) > _MOST_TITLE or len(line) > 1000 or _NO_TITLE.search(text):
            break
    return False, chain(head, lines)


def objects_in(lines: Lines) -> Iterator[tuple[int, Any]]:
    idle = 0
    for number, line in lines:
        if (idle := idle + 1) > _MOST_IDLE:
            raise InvalidInput(f"over the limit of {_MOST_IDLE:,} lines without an object", number)
        text = plain_spaces(line).strip()
        if not text or text.startswith(("#", "//", "```")):
            continue
        value = _spread(number, line, lines)
        for each in value if type(value) is list else [value]:
            idle = 0
            yield number, each


def _spread(first: int, line: str, rest: Lines) -> Any:
    """The value that starts on this line and ends where its brackets close."""
    if line.endswith("}"):  # It is usually whole, and then its brackets need no counting.
        with suppress(InvalidInput):
            return parse_json(line)
    taken, depth, size = [], 0, 0
    for _, each in chain([(first, line)], rest):
        taken.append(each)
        size += len(each) + 1
        bare = _STRING.sub("", each)
        depth += bare.count("{") + bare.count("[") - bare.count("}") - bare.count("]")
        if depth <= 0 or size > MOST_CHARACTERS or len(taken) > _MOST_LINES:
            break
    if len(taken) > _MOST_LINES:
        raise InvalidInput(f"a value is over the limit of {_MOST_LINES:,} lines", first)
    try:
        return parse_json("\n".join(taken))
    except InvalidInput as error:
        raise InvalidInput(error.message, first + (error.line or 1) - 1) from None
