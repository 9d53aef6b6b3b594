"""How a claim states its premises. These run in CPython; the interpreter knows their meaning."""

from collections.abc import Awaitable, Callable, Iterator
from typing import Any

from rulespec.symbolic.values import Text


class Vacuous(Exception):
    """A premise was false, so the claim says nothing about these arguments."""


def assume(premise: object) -> None:
    """The rest of the claim is only about arguments for which the premise is true."""
    if not premise:
        raise Vacuous


def holds(claim: Callable[..., object], *arguments: Any) -> bool:
    """Whether a claim is true of these arguments, or says nothing about them."""
    try:
        return bool(claim(*arguments))
    except Vacuous:
        return True


def slip_in(result: object) -> str | None:
    """Why a claim cannot have meant this result, which would be true whatever the rules are."""
    if type(result) in (str, Text):
        return "text as a claim's result, since any message counts as true"
    if callable(result):
        return "a function as a claim's result, since it counts as true without being called"
    if isinstance(result, Iterator | Awaitable):
        return "an iterator as a claim's result, since it counts as true without being run"
    return None
