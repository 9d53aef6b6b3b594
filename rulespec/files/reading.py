"""Text in any usual encoding and with any line ends, within limits. `-` is standard input."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike, fspath

from rulespec.core.errors import InvalidInput

AnyPath = str | PathLike[str]

MOST_CHARACTERS = 8_000_000
"""In a file that is read whole, or in one line of a file that is read line by line."""
MOST_BLANK_LINES = 100_000
"""In a row, in a file that is read line by line."""

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive, or a word processor's or spreadsheet's file",
    b"\x1f\x8b": "compressed with gzip",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}
# A byte that is not UTF-8 arrives as a surrogate. It is Windows-1252, which covers Latin-1.
_WINDOWS_1252 = {0xDC00 + n: bytes([n]).decode("cp1252", "replace") for n in range(0x80, 0x100)}


@contextmanager
def in_file(path: AnyPath) -> Iterator[None]:
    """Name this file in an error that names none yet."""
    if not isinstance(path, str | PathLike) or "\0" in fspath(path):
        raise InvalidInput("a file's name must be text or a Path, without NUL")
    try:
        yield
    except InvalidInput as error:
        raise InvalidInput(error.message, error.line, error.file or fspath(path)) from None


def read_text(path: AnyPath, most: int = MOST_CHARACTERS) -> str:
    """A whole file, with `\\n` for each line end."""
    with _opened(path) as file:
        text = file.read(most + 1)
        expect_length(text, "the file", most)
        return _decoded(text)


def read_lines(path: AnyPath) -> Iterator[str]:
    """Each line of a file of any size, without its line end. Blank lines are included."""
    with _opened(path) as file:
        number = blanks = 0
        while line := file.readline(MOST_CHARACTERS + 1):
            number += 1
            line = line.removesuffix("\n")
            expect_length(line, "the line", line=number)
            blanks = 0 if line.strip() else blanks + 1
            if blanks > MOST_BLANK_LINES:
                limit = f"the limit of {MOST_BLANK_LINES:,} blank lines in a row"
                raise InvalidInput(f"the file is over {limit}", number)
            yield _decoded(line, number)


def expect_length(
    text: str, what: str, most: int = MOST_CHARACTERS, line: int | None = None
) -> None:
    if len(text) > most:
        raise InvalidInput(f"{what} is too large: the limit is {most:,} characters", line)


@contextmanager
def _opened(path: AnyPath) -> Iterator[io.TextIOWrapper]:
    with in_file(path):
        piped = fspath(path) == "-"
        try:
            with open(0 if piped else path, "rb", closefd=not piped) as raw:
                encoding = _encoding(raw.peek(4096)[:4096])
                errors = "surrogateescape" if encoding == "utf-8" else "strict"
                with io.TextIOWrapper(raw, encoding, errors) as file:
                    yield file
        except OSError as error:
            raise InvalidInput(f"cannot be read: {error.strerror or error}") from None
        except UnicodeError:
            raise InvalidInput("cannot be read: it is damaged, or not a text file") from None


def _encoding(start: bytes) -> str:
    for magic, kind in _NOT_TEXT.items():
        if start.startswith(magic):
            raise InvalidInput(f"cannot be read: it is {kind}; save it as plain text")
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero that goes with each Latin letter.
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _decoded(text: str, first_line: int = 1) -> str:
    if "\0" in text:
        line = first_line + text.count("\n", 0, text.index("\0"))
        raise InvalidInput("cannot be read: it holds a NUL byte, so it is not a text file", line)
    if text.isascii():
        return text
    return text.translate(_WINDOWS_1252).lstrip("\ufeff")
