"""Output that appears whole or not at all, and replaces nothing unless asked to."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from rulespec.core.errors import InvalidInput
from rulespec.files.reading import AnyPath


def refuse_overwrite(path: AnyPath, overwrite: bool = False) -> None:
    """Raise if writing here would replace something unasked. Call it before long work."""
    with _writing(path):
        target = Path(path)
        if not overwrite and (target.is_file() or (target.is_dir() and any(target.iterdir()))):
            raise _exists(path)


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
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = _draft_in(target.parent)
        try:
            with _open(draft) as file:
                yield file
            if overwrite and target.exists():
                shutil.copymode(target, draft)
            elif not overwrite and not _claim(target, draft):
                raise _exists(path)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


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
        draft = _draft_in(target if target.exists() else target.parent)
        draft.mkdir(parents=True)
        try:
            yield draft
            if target.exists():
                _merge(draft, target, overwrite)
            else:
                draft.rename(target)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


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
            Path(folder, name).replace(place / name)


def _claim(target: Path, draft: Path) -> bool:
    """Take the name, unless a file has appeared there since the work began."""
    with suppress(OSError):
        os.link(draft, target)
        return True
    # Either the name is taken, or this file system has no hard links.
    return not target.exists()


def _draft_in(folder: Path) -> Path:
    return folder / f".rulespec-{os.urandom(6).hex()}.part"


def _open(path: Path) -> TextIO:
    return open(path, "w", encoding="utf-8", errors="backslashreplace", newline="\n")


def _exists(path: AnyPath) -> InvalidInput:
    return InvalidInput("already exists; pass --overwrite to replace it", file=os.fspath(path))


@contextmanager
def _writing(path: AnyPath) -> Iterator[None]:
    if os.fspath(path) == "-":
        # A file of this name could not be read back, since `-` is standard input.
        raise InvalidInput("cannot be written: give a name other than '-'", file="-")
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = error.strerror or error
        raise InvalidInput(f"cannot be written: {cause}", file=os.fspath(path)) from None
