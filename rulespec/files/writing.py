"""Output that appears whole or not at all, and replaces nothing unless asked to."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

from rulespec.core.errors import InvalidInput
from rulespec.files.reading import AnyPath


def refuse_overwrite(path: AnyPath, overwrite: bool = False) -> None:
    """Raise if writing here would replace something unasked. Call it before long work."""
    with _writing(path):
        target = Path(path)
        if not overwrite and (target.is_file() or (target.is_dir() and any(target.iterdir()))):
            raise InvalidInput(
                "already exists; pass --overwrite to replace it", file=os.fspath(path)
            )


def expect_writable(path: AnyPath, overwrite: bool, is_directory: bool = False) -> None:
    """Raise what `new_file` or `new_directory` would. It may make the folder above."""
    if Path(path).exists() and not (Path(path).is_file() or Path(path).is_dir() or is_directory):
        return  # To open a pipe and close it again would end it for its reader.
    with suppress(_Rehearsed), (new_directory if is_directory else new_file)(path, overwrite):
        raise _Rehearsed


class _Rehearsed(Exception):
    """Ends a write before anything appears."""


def write_text(path: AnyPath, text: str, overwrite: bool = False) -> None:
    """Write a file as UTF-8, with `\\n` line ends."""
    with new_file(path, overwrite) as file:
        file.write(text)


@contextmanager
def new_file(path: AnyPath, overwrite: bool = False) -> Iterator[TextIO]:
    """A file to write bit by bit. It takes its name only if the block ends without an error."""
    with _writing(path):
        if Path(path).is_dir():
            raise InvalidInput("cannot be written: it is a directory", file=os.fspath(path))
        refuse_overwrite(path, overwrite)
        if Path(path).exists() and not Path(path).is_file():
            # A device or a pipe, such as /dev/null, must be written to and never replaced.
            with _open(Path(path)) as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        with _draft_in(target.parent) as draft:
            with _open(draft) as file:
                yield file
            refuse_overwrite(path, overwrite)  # A file may have appeared meanwhile.
            if target.exists():
                shutil.copymode(target, draft)
            os.replace(draft, target)


@contextmanager
def new_directory(path: AnyPath, overwrite: bool = False) -> Iterator[Path]:
    """A directory to fill. Its files appear at `path` only if the block ends without an error.

    With `overwrite`, files of the same names are replaced. No other file is ever removed.
    """
    with _writing(path):
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_dir():
            raise InvalidInput("cannot be written: it is not a directory", file=os.fspath(path))
        refuse_overwrite(path, overwrite)
        with _draft_in(target if target.exists() else target.parent) as draft:
            draft.mkdir()
            yield draft
            if target.exists():
                _merge(draft, target, overwrite)
            else:
                os.replace(draft, target)


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of our output has gone. Windows calls that an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _merge(draft: Path, target: Path, overwrite: bool) -> None:
    for each in draft.rglob("*"):
        place = target / each.relative_to(draft)
        if place.exists() and place.is_dir() != each.is_dir():
            kind = "a directory" if place.is_dir() else "not a directory"
            raise InvalidInput(f"cannot be written: it is {kind}", file=str(place))
        if each.is_file():
            refuse_overwrite(place, overwrite)
    for folder, _, names in os.walk(draft):
        place = target / Path(folder).relative_to(draft)
        place.mkdir(exist_ok=True)
        for name in names:
            os.replace(Path(folder, name), place / name)


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    """An unused name. What is made there has the usual modes, which a temporary file has not."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(".part", ".rulespec-", folder, ignore_cleanup_errors=True) as hidden:
        yield Path(hidden, "draft")


def _open(path: Path) -> TextIO:
    return open(path, "w", encoding="utf-8", errors="backslashreplace", newline="\n")


@contextmanager
def _writing(path: AnyPath) -> Iterator[None]:
    if os.fspath(path) == "-":
        # A file of this name could not be read back, since `-` is standard input.
        raise InvalidInput("cannot be written: give a name other than '-'", file="-")
    try:
        yield
    except OSError as error:
        if is_closed_pipe(error):
            raise
        cause = error.strerror or error
        raise InvalidInput(f"cannot be written: {cause}", file=os.fspath(path)) from None
