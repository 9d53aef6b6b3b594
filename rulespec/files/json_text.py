"""JSON from outside, within limits on size, nesting and the length of numbers."""

import json
import math
import re
from itertools import accumulate
from typing import Any, NoReturn

from rulespec.core.errors import InvalidInput
from rulespec.core.words import MOST_DIGITS, plain_spaces, quoted
from rulespec.files.reading import expect_length

MOST_NESTING = 64

# The closing quote is optional so that no search fails, which would take quadratic time.
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_ALL_BUT_BRACKETS = re.compile(rf'(?:{_STRING}|[^][{{}}"]++)++', re.DOTALL)
_STRING_OR_STRAY = re.compile(rf"({_STRING})|[^\x00-\x7f]++", re.DOTALL)
_ONLY_MARKS = {code: None for code in range(128) if chr(code) not in '"[]{}'}
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}


def parse_json(text: str) -> Any:
    """The value that a JSON text spells. An error has a line only if the text has several."""
    expect_length(text, "the JSON")
    if text.count("[") + text.count("{") > MOST_NESTING:
        # Without escapes only quotes and brackets matter, and most strings are then empty.
        marks = text if "\\" in text else text.translate(_ONLY_MARKS).replace('""', "")
        expect_nesting(_ALL_BUT_BRACKETS.sub("", marks), "the JSON")
    if not text.isascii():
        text = _STRING_OR_STRAY.sub(lambda found: found[1] or plain_spaces(found[0]), text)
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        line = error.lineno if "\n" in text.rstrip() else None
        found = text[error.pos : error.pos + 12].partition("\n")[0]
        where = f"column {error.colno}, {quoted(found)}" if found else "the end of the line"
        cause = error.msg.removesuffix(" at")
        raise InvalidInput(f"not JSON: {cause[0].lower()}{cause[1:]} at {where}", line) from None


def expect_nesting(brackets: str, what: str) -> None:
    """Raise if these brackets nest too deeply for a recursive parser."""
    if any(map(MOST_NESTING.__lt__, accumulate(map(_STEPS.__getitem__, brackets)))):
        raise InvalidInput(f"{what} is nested too deeply: the limit is {MOST_NESTING} levels")


def _short(number: str) -> str:
    if len(number) > MOST_DIGITS:
        raise InvalidInput(f"a number is too long: the limit is {MOST_DIGITS} characters")
    return number


def _finite(number: str) -> float:
    value = float(_short(number))
    if not math.isfinite(value):
        raise InvalidInput(f"the number {quoted(number)} is too large")
    return value


def _constant(word: str) -> NoReturn:
    raise InvalidInput(f"not JSON: {word} is not a number")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise InvalidInput(f"the key {quoted(key)} is given twice")
            seen.add(key)
    return members


_DECODER = json.JSONDecoder(
    parse_int=lambda number: int(_short(number)),
    parse_float=_finite,
    parse_constant=_constant,
    object_pairs_hook=_object,
)
