"""TOML as people type it, with the line that each value came from."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from attrs import evolve, frozen

from rulespec.core.errors import InvalidInput
from rulespec.core.words import MOST_DIGITS, closest, did_you_mean, folded, plain_spaces, quoted
from rulespec.files.json_text import MOST_NESTING, expect_nesting
from rulespec.files.reading import expect_length
from rulespec.notation.header import at_line
from rulespec.notation.lines import unfenced

T = TypeVar("T")

MOST_TOML = 200_000
"""Characters in a file."""

_PROSE = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|\'\'\'(?:[^']++|'(?!''))*+'{0,5}'''
    r"""|"(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_KEY = r"""(?:"[^"]*+"|'[^']*+'|[^"'=#\[\]{},])++"""
_HEADING = re.compile(rf"\s*+\[++({_KEY})\]")
_ASSIGNMENT = re.compile(rf"\s*+({_KEY})=")
_KEY_PART = re.compile(r""""([^"]*+)"|'([^']*+)'|([^"'.\s]++)""")
_QUOTES = dict.fromkeys(map(ord, "\u201c\u201d\u201e\u00ab\u00bb"), '"')
_SINGLY_QUOTED = re.compile("[\u2018\u2019](.*)[\u2018\u2019]")
_BARE = re.compile(r"""[^"'\[\]{}\\][^"\[\]{}\\]*+""")
_INTEGER = re.compile(r"[+-]?(?:0|[1-9][0-9_]*+|0[xob][0-9a-fA-F_]++)")
_BARE_LIST = re.compile(r"\[([a-zA-Z][a-zA-Z +,]*+)\]")


@frozen
class TomlTable:
    """A TOML table whose keys may be in any letter case. Its errors carry their line."""

    values: dict[str, Any]
    lines: dict[tuple[str, ...], int]
    path: tuple[str, ...] = ()
    title: tuple[tuple[int, str], ...] = ()
    """The numbered lines above the first key that are not TOML, and were passed over."""

    def line(self, *keys: str) -> int | None:
        path = (*self.path, *keys)
        while path and path not in self.lines:
            path = path[:-1]
        return self.lines.get(path)

    def allow(self, keys: Iterable[str]) -> None:
        known = list(keys)
        for number, text in self.title:
            self._expect_no_key(text, known, number)
        for key in self.values:
            if key not in known:
                hint = did_you_mean(key, known) or f": the keys are {', '.join(known)}"
                raise InvalidInput(f"{quoted(key)} is not a key{self._where}{hint}", self.line(key))

    def _expect_no_key(self, text: str, known: list[str], line: int) -> None:
        """Refuse a line of the title that reads as a key and a value, unless the file agrees."""
        key, _, value = _plain(text).replace(":", " ", 1).partition(" ")
        meant = closest(key, known, 0.8)
        if meant and value.strip("\"' ") == _plain(str(self.values.get(meant))):
            return
        is_short = ":" in text or len(value.split()) == 1
        counts = re.fullmatch(r"\D+: ?[0-9]{1,2}", text)
        if (meant and is_short) or counts:
            fix = f"write it as '{meant or 'key'} = ...', or begin a remark with '#'"
            raise InvalidInput(f"{quoted(text)} could be a setting: {fix}", line)

    def read(self, key: str, reader: Callable[[Any], T]) -> T:
        with at_line(self.line(key)):
            if key not in self.values:
                raise InvalidInput(f"the key {key!r}{self._where} is missing")
            return reader(self.values[key])

    def table(self, key: str) -> "TomlTable":
        return self.read(key, lambda value: _table(value, self.lines, (*self.path, key)))

    @property
    def _where(self) -> str:
        return f" of {'.'.join(self.path)}" if self.path else ""


def parse_toml(text: str) -> TomlTable:
    expect_length(text, "the file", MOST_TOML)
    text = typed = plain_spaces(text).rstrip("\x1a")
    try:
        values = _parse(text, typed)
    except InvalidInput:
        text = _repaired(text)
        if not text.strip():
            raise
        values = _parse(text, typed)
    if not values:
        raise InvalidInput("the file is empty, or holds only comments")
    _expect_depth(values, MOST_NESTING)
    title = [
        (number, " ".join(unfenced(was).partition("#")[0].split()))
        for number, (was, line) in enumerate(zip(typed.split("\n"), text.split("\n")), start=1)
        if not line
    ]
    return evolve(_table(values, _key_lines(text), ()), title=tuple(x for x in title if x[1]))


def _parse(text: str, typed: str) -> dict[str, Any]:
    """An error quotes its line as it was typed, whatever has been mended in it."""
    import tomli  # Unlike tomllib before Python 3.14, it gives the line of an error.

    _expect_limits(text)
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        number = min(error.lineno, text.rstrip().count("\n") + 1)
        shown, lines = quoted(typed.split("\n")[number - 1].strip()), text.split("\n")
        above, so_far = (_key_lines("\n".join(lines[:end])) for end in (number - 1, number))
        if any(so_far[key] == number for key in above):
            raise InvalidInput(f"{shown} repeats a key: give each only once", number) from None
        raise InvalidInput(f"{shown} is not TOML: {error.msg[:80]}", number) from None


def _expect_limits(text: str) -> None:
    bare = _PROSE.sub(lambda found: " " + "\n" * found[0].count("\n"), text)
    expect_nesting(re.sub(r"[^][{}]+", "", bare), "the file")
    for number, line in enumerate(bare.split("\n"), start=1):
        if line.count(".") > MOST_NESTING:
            raise InvalidInput(f"a key is nested too deeply: the limit is {MOST_NESTING}", number)
        if max(map(len, re.findall(r"[0-9]\w*+", line)), default=0) > MOST_DIGITS:
            raise InvalidInput(f"a number is too long: the limit is {MOST_DIGITS} digits", number)


def _expect_depth(value: Any, levels: int) -> None:
    """Brackets and dotted keys multiply, so each may keep to the limit while the value does not."""
    if isinstance(value, dict | list):
        if levels < 0:
            raise InvalidInput(f"the file is nested too deeply: the limit is {MOST_NESTING} levels")
        for each in value.values() if isinstance(value, dict) else value:
            _expect_depth(each, levels - 1)


def _repaired(text: str) -> str:
    """Mend, line for line, what has only one meaning: titles, fences, curly or missing quotes."""
    lines = [unfenced(line) for line in text.split("\n")]
    in_title = True
    for index, line in enumerate(lines):
        key, equals, value = (part.strip() for part in line.partition("#")[0].partition("="))
        in_title = in_title and not (key and equals) and not key.startswith("[")
        if in_title:
            lines[index] = ""
        elif not equals:
            lines[index] = line.translate(_QUOTES)
        else:
            key, value = _straightened(key), _straightened(value)
            if _BARE.fullmatch(key) and "." not in key:
                key = f'"{key}"'
            # An odd quote means that the `#` or the `=` was inside a string.
            if key.count('"') % 2 == value.count('"') % 2 == 0:
                lines[index] = f"{key} = {_with_quotes(value)}"
    return "\n".join(lines)


def _straightened(part: str) -> str:
    """A key or a value with straight quotes for curly ones, except inside straight ones."""
    if re.fullmatch('"[^"]*+"', part):
        return part
    if found := _SINGLY_QUOTED.fullmatch(part):
        return f'"{found[1]}"'
    return part.translate(_QUOTES)


def _with_quotes(value: str) -> str:
    if found := _BARE_LIST.fullmatch(value):
        return str([each.strip() for each in found[1].rstrip(", ").split(",")])
    return f'"{value}"' if _BARE.fullmatch(value) and not _INTEGER.fullmatch(value) else value


def _table(value: Any, lines: dict[tuple[str, ...], int], path: tuple[str, ...]) -> TomlTable:
    if not isinstance(value, dict):
        raise InvalidInput(f"{'.'.join(path)} must be a table, with a 'key = value' for each entry")
    table = TomlTable({}, lines, path)
    for key, each in value.items():
        if (plain := _plain(key)) in table.values:
            raise InvalidInput(f"the key {quoted(key)} is given twice", table.line(plain))
        table.values[plain] = each
    return table


def _plain(key: str) -> str:
    return re.sub(r" ?([:/]) ?", r"\1", " ".join(folded(key).split()))


def _key_lines(text: str) -> dict[tuple[str, ...], int]:
    lines: dict[tuple[str, ...], int] = {}
    section: tuple[str, ...] = ()
    for number, line in enumerate(text.split("\n"), start=1):
        heading = _HEADING.match(line)
        if found := heading or _ASSIGNMENT.match(line):
            parts = _KEY_PART.findall(found[1])[:MOST_NESTING]
            path = (() if heading else section) + tuple(_plain("".join(part)) for part in parts)
            section = path if heading else section
            for length in range(1, min(len(path), 3)):
                lines.setdefault(path[:length], number)
            lines[path] = number
    return lines
