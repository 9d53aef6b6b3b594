"""Checking a state that came from outside against a game's invariant."""

from collections.abc import Callable
from inspect import getdoc
from typing import Any

from rulespec.core.errors import InvalidInput


def insist(clause: Callable[..., bool], path: str, *arguments: Any) -> None:
    """Raise unless a clause holds. Its docstring says what should have been true."""
    if not clause(*arguments):
        reason = " ".join((getdoc(clause) or clause.__name__).split())
        raise InvalidInput(f"{path} breaks the invariant: {reason}")
