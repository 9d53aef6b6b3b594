"""Errors in a user's own code, placed at its file and line."""

import inspect
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import walk_tb
from types import FrameType
from typing import Any

from rulespec.core.errors import InvalidInput, RulespecError

_PACKAGE = Path(__file__).parents[1]

_authors: set[str] = set()
"""The packages that are a user's own, even if they are installed among the libraries."""


def is_ours(filename: str) -> bool:
    """Whether a file is part of rulespec, or code that attrs generated."""
    return filename.startswith("<attrs") or Path(filename).is_relative_to(_PACKAGE)


def note_author(module: str) -> None:
    _authors.add(module.partition(".")[0])


def mistake_in(function: Callable[..., Any], message: str) -> InvalidInput:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return InvalidInput(message, code and code.co_firstlineno, code and code.co_filename)


def mistake_in_class(cls: type, field: str | None, message: str) -> InvalidInput:
    """At the field's line, or the class's. Python keeps no source for a class in a notebook."""
    try:
        lines, first = inspect.getsourcelines(cls)
    except (OSError, TypeError):
        return InvalidInput(message)
    start = f"{field}:" if field else "class "
    at = next((n for n, line in enumerate(lines) if line.lstrip().startswith(start)), 0)
    return InvalidInput(message, first + at, inspect.getsourcefile(cls))


@contextmanager
def running(module: str) -> Iterator[None]:
    """Make whatever stops a user's module an `InvalidInput`, at the user's line."""
    note_author(module)
    try:
        yield
    except SyntaxError as error:
        raise InvalidInput(f"SyntaxError: {error.msg}", error.lineno, error.filename) from None
    except (Exception, SystemExit) as error:
        raise placed(error) from None


def placed(error: BaseException) -> InvalidInput:
    """The error at the last line of the user's that ran before it, if it has no place yet."""
    if isinstance(error, InvalidInput) and error.file:
        return error
    ran = [(n, f.f_code.co_filename) for f, n in walk_tb(error.__traceback__) if _is_users(f)]
    message = str(error) if isinstance(error, RulespecError) else f"{type(error).__name__}: {error}"
    if isinstance(error, SystemExit):
        message = f"{type(error).__name__}: the file exits Python, which it must not"
    return InvalidInput(message, *ran[-1]) if ran else InvalidInput(message)


def users_line(error: BaseException) -> str | None:
    """The same place as `file:line`, which is how the prover writes one."""
    at = placed(error)
    return f"{at.file}:{at.line}" if at.file and at.line else None


def _is_users(frame: FrameType) -> bool:
    file, module = frame.f_code.co_filename, frame.f_globals.get("__name__", "")
    libraries = "<frozen", *map(sysconfig.get_path, ("stdlib", "purelib"))
    is_library = file.startswith(libraries) and module.partition(".")[0] not in _authors
    return not (is_ours(file) or is_library)
