"""Importing a package that only one of rulespec's extras installs."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(module: str, extra: str, package: str, *more: str) -> Iterator[None]:
    """Around a module's imports of the package, and of `more` that come with it."""
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in (package, *more):
            raise
        raise ModuleNotFoundError(
            f"{module} needs {package}: install it, or rulespec with its '{extra}' extra",
            name=error.name,
        ) from None
