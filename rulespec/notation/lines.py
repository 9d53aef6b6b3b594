"""A record's text as people type it, sorted into a title, header lines and moves."""

import re
from collections.abc import Iterator

from attrs import frozen

from rulespec.core.words import folded, plain_spaces

_LINE_END = re.compile("\r\n|[\n\r\x85\u2028\u2029]")
# Word's bullets, some of which are private characters of its Symbol and Wingdings fonts.
_BULLET = re.compile(
    r"[\u00a7\u00b7\u2022\u2023\u2043\u2190-\u21ff\u2219\u25a0-\u27bf\uf000-\uf0ff] ?"
    r"|[-*+>o\u00d8\u2013\u2014] (?=[^\W\d])|[-*\u2013\u2014](?=[pjPJ][0-9])"
)
# A bare number is taken off a move only, so that a title such as "3 continents" stays whole.
_NUMBERING = re.compile(
    r"(?:(?:move|step|turn|round|coup|tour|manche|n[o\u00b0]\.?) ?)?[(\[]?[0-9]++(?:\.[0-9]++)?"
    r"[ .,;/):\]\u00b0\u2013\u2014-]*+(?=(?:[pj]|player ?|joueur ?)[0-9])"
    r"|[0-9]++[.)] ?(?=[^\W\d])"
    r"|\(?(?:[a-z]{1,2}|[ivxl]{1,8})[.)] (?=[pj][0-9]++\b)",  # Word's lettered lists
    re.IGNORECASE,
)
_HASH_NUMBER = re.compile(r"\s*+#[0-9]{1,9}[\s.):-]++(?=[pjPJ][0-9])")
_QUOTES = "\"'\u00ab\u00bb\u2018\u2019\u201c\u201d\u201e"
# An apostrophe inside a word is not a quotation mark.
_QUOTE = re.compile(rf"(?<!\w)[{_QUOTES}]|[{_QUOTES}](?!\w)")
_SEAT_IN_WORDS = re.compile(r"(?:j|player ?|joueur ?)(?=[0-9]++\b)", re.IGNORECASE)
_NAME_IN_BRACKETS = re.compile(
    rf"\b([pjPJ][0-9]{{1,9}}) ?(?:\([^()]{{1,60}}\)|\[[^][]{{1,60}}\]"
    rf"|[\"\u00ab\u201c] ?[^\W\d][^\s{_QUOTES}:]{{0,40}} ?[\"\u00bb\u201d](?= ?:))"
)
# The colon in a card such as `angle:ram/-` follows no name.
_NAME_BEFORE_COLON = re.compile(
    r"([pP][0-9]{1,9}) (?:[-=\u2013\u2014] )?([^\W\d][^:]{0,40}):(?! ?[\w-]+ ?/)"
)
_MOVE_START = re.compile(r"p[0-9]++ +[^ ]", re.IGNORECASE)
_FRENCH_KEYS = {
    "jeu": "game",
    "joueurs": "players",
    "plus-jeune-d'abord": "youngest-first",
    "du-plus-jeune-au-plus-age": "youngest-first",
}
_FENCE = re.compile(r"\A\s*+(?:`{3,}+|~{3,}+)(?: ?[a-zA-Z]++\s*+\Z)?|```\s*+\Z")


@frozen
class Line:
    """A line without its comment and numbering. Only a line shaped `key: value` has a key."""

    number: int
    text: str
    key: str | None = None
    value: str = ""
    after_hash: bool = False
    """Whether it began like `#1 P2`, which may be a comment or a move's number."""


def unfenced(line: str) -> str:
    """A line without a Markdown code fence. Chat programs put one on a line that holds text."""
    return _FENCE.sub("", line) if "```" in line or "~~~" in line else line


def record_lines(text: str) -> Iterator[Line]:
    """The lines that hold anything. Their numbers count every line from 1."""
    # Some Windows programs still end a file with Ctrl-Z.
    for number, raw in enumerate(_LINE_END.split(plain_spaces(text).rstrip("\x1a")), start=1):
        hashed = _HASH_NUMBER.match(raw)
        if line := _plain(raw[hashed.end() if hashed else 0 :]):
            key, colon, value = line.replace("\uff1a", ":", 1).partition(":")
            if colon and not _MOVE_START.match(key):
                key = "-".join(folded(key).replace("\u2019", "'").split())
                yield Line(number, line, _FRENCH_KEYS.get(key, key), value.strip(), bool(hashed))
            else:
                yield Line(number, line, after_hash=bool(hashed))


def _plain(raw: str) -> str:
    """A line without its comment, bullet, number and quotation marks, and with no player's name."""
    line = " ".join(unfenced(raw.partition("#")[0]).split())
    for mark in (_BULLET, _NUMBERING):
        if found := mark.match(line):
            line = line[found.end() :]
    if seat := _SEAT_IN_WORDS.match(line):
        line = f"P{line[seat.end() :]}"
    line = _NAME_IN_BRACKETS.sub(r"\1", line)
    # An edition's name may have quotation marks of its own.
    if not folded(line[:7]).startswith("edition"):
        line = " ".join(_QUOTE.sub(" ", line).split())
    if (named := _NAME_BEFORE_COLON.match(line)) and named[2][0].isupper():
        line = f"{named[1]}:{line[named.end() :]}"
    return line
