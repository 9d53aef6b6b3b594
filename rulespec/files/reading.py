"""Text in any usual encoding and with any line ends, within limits. `-` is standard input."""

import io
from codecs import getincrementaldecoder
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike, fspath

from rulespec.core.errors import InvalidInput

AnyPath = str | PathLike[str]

MOST_CHARACTERS = 8_000_000
"""In a file that is read whole, or in one line of a file that is read line by line."""
MOST_BLANK_LINES = 100_000
"""In a row, in a file that is read line by line."""

_PIECE, _LONGEST_BLOCK = 2**16, MOST_CHARACTERS  # bytes
_UNICODE = [f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")]
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", *_UNICODE, "cp1252", "latin-1"]
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive, or a word processor's or spreadsheet's file",
    b"\x1f\x8b": "compressed with gzip",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}


@contextmanager
def in_file(path: AnyPath) -> Iterator[None]:
    """Name this file in an error that names none yet."""
    if not isinstance(path, str | PathLike) or "\0" in fspath(path):
        raise InvalidInput("a file's name must be text or a Path, without NUL")
    try:
        yield
    except InvalidInput as error:
        error.file = error.file or fspath(path)
        raise


def decoded(data: bytes, start: bytes = b"") -> str:
    """The text that these bytes spell. `start` is how their file began, if they come later."""
    from chardet import detect  # It takes 0.1 s to get ready, which many commands can spare.

    whole = start + data
    found = detect(
        whole, max_bytes=len(whole) + 1, include_encodings=_ENCODINGS, prefer_superset=True
    )
    # None is named for what looks binary. A byte that cannot be read becomes U+FFFD.
    decoder = getincrementaldecoder(found["encoding"] or "utf-8")("replace")
    decoder.decode(start)
    return decoder.decode(data, final=True).lstrip("\ufeff")


def read_text(path: AnyPath, most: int = MOST_CHARACTERS) -> str:
    """A whole file, with `\\n` for each line end."""
    text = ""
    with in_file(path):
        for block in _blocks(path):
            text += block
            expect_length(text, "the file", most)
        return _without_nul(text)


def read_lines(path: AnyPath) -> Iterator[str]:
    """Each line of a file of any size, without its line end. Blank lines are included."""
    number, blanks, rest = 0, 0, ""
    with in_file(path):
        for block in _blocks(path):
            *lines, rest = (rest + block).split("\n")
            for line in lines:
                number += 1
                expect_length(line, "the line", line=number)
                blanks = 0 if line.strip() else blanks + 1
                if blanks > MOST_BLANK_LINES:
                    limit = f"the limit of {MOST_BLANK_LINES:,} blank lines in a row"
                    raise InvalidInput(f"the file is over {limit}", number)
                yield _without_nul(line, number)
            expect_length(rest, "the line", line=number + 1)
        if rest:
            yield _without_nul(rest, number + 1)


def expect_length(
    text: str, what: str, most: int = MOST_CHARACTERS, line: int | None = None
) -> None:
    if len(text) > most:
        raise InvalidInput(f"{what} is too large: the limit is {most:,} characters", line)


def _blocks(path: AnyPath) -> Iterator[str]:
    """A file's text, a block at a time, so that a limit is met before memory runs out."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    piped = fspath(path) == "-"
    try:
        with open(0 if piped else path, "rb", closefd=not piped) as file:
            block = bytearray(file.read(_PIECE))
            for magic, kind in _NOT_TEXT.items():
                if block.startswith(magic):
                    raise InvalidInput(f"cannot be read: it is {kind}; save it as plain text")
            first = b""
            while piece := file.read(_PIECE):
                # A block ends after ASCII if it can, where no character is cut in two.
                if block[-4:].isascii() or len(block) > _LONGEST_BLOCK:
                    yield newlines.decode(decoded(bytes(block), first))
                    first, block = first or bytes(block), bytearray()
                block += piece
            yield newlines.decode(decoded(bytes(block), first), final=True)
    except OSError as error:
        raise InvalidInput(f"cannot be read: {error.strerror or error}") from None


def _without_nul(text: str, first_line: int = 1) -> str:
    if "\0" in text:
        line = first_line + text.count("\n", 0, text.index("\0"))
        raise InvalidInput("cannot be read: it holds a NUL byte, so it is not a text file", line)
    return text
