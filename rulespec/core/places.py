"""Errors in a game's own code, placed at its author's file and line."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from rulespec.core.errors import InvalidInput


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
    """Make whatever stops an author's module an `InvalidInput`, at the last line of its package."""
    try:
        yield
    except SyntaxError as error:
        raise InvalidInput(f"SyntaxError: {error.msg}", error.lineno, error.filename) from None
    except (Exception, SystemExit) as error:
        if isinstance(error, InvalidInput) and error.file:
            raise
        raise raised_in([module], error) from None


def raised_in(modules: list[str], error: BaseException) -> InvalidInput:
    """The error at the last line that ran in these modules' packages, if any did."""
    packages = {each.partition(".")[0] for each in modules}
    line, file, step = None, None, error.__traceback__
    while step:
        if step.tb_frame.f_globals.get("__name__", "").partition(".")[0] in packages:
            line, file = step.tb_lineno, step.tb_frame.f_code.co_filename
        step = step.tb_next
    kind = "" if isinstance(error, InvalidInput) else f"{type(error).__name__}: "
    return InvalidInput(f"{kind}{error}", line, file)
