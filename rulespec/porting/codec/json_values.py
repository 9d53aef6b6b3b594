"""Reading parts of parsed JSON: strict about types and keys, easy about how words are typed."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NoReturn, TypeVar

from rulespec.core.errors import InvalidInput
from rulespec.core.words import closest, folded, quoted

T = TypeVar("T")

MOST_ITEMS = 1_000
"""In a list inside a state or the like. The longest that a game allows has a few dozen."""


class Misfit(Exception):
    """What is wrong with a value, worded to follow its path, which grows as it is raised."""

    path = ""


def within(step: str, read: Callable[..., T], value: Any, *more: Any) -> T:
    """`read(value, *more)` for a part of something, such as `.hand` or `[2]`."""
    try:
        return read(value, *more)
    except Misfit as misfit:
        misfit.path = step + misfit.path
        raise


def at(path: str, read: Callable[..., T], value: Any, *more: Any) -> T:
    """`read(value, *more)`, with a misfit turned into an error that names the whole path."""
    try:
        return read(value, *more)
    except Misfit as misfit:
        raise InvalidInput(f"{path}{misfit.path} {misfit}") from None


def compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def canonical(value: Any) -> str:
    """One text for equal JSON. Unlike `==`, it tells `true` from 1."""
    return json.dumps(value, separators=(",", ":"), sort_keys=True)


def brief(value: Any, most: int = 60) -> str:
    text = json.dumps(value, ensure_ascii=False, default=repr)
    return text if len(text) <= most else text[: most - 3] + "..."


def refuse(value: Any, wanted: str, advice: str = "") -> NoReturn:
    found = {"dict": "an object", "list": "a list"}.get(type(value).__name__) or brief(value)
    raise Misfit(f"must be {wanted}, not {found}{advice}")


def whole(value: Any) -> int:
    # Some languages have only floats, and JSON Schema too takes 2.0 for a whole number.
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    refuse(value, "a whole number")


def text(value: Any) -> str:
    return value if type(value) is str else refuse(value, "text")


def flag(value: Any) -> bool:
    return value if type(value) is bool else refuse(value, "true or false")


def items(value: Any, most: int = MOST_ITEMS) -> list[Any]:
    if type(value) is not list:
        refuse(value, "a list")
    if len(value) > most:
        raise Misfit(f"is too long: the limit is {most:,} items")
    return value


def word(value: Any, known: Mapping[str, T]) -> T:
    """What a word stands for, in any letter case."""
    if type(value) is str and (found := _spelled(value, known)) is not None:
        return known[found]
    refuse(value, listing(known), hint(value, known) if type(value) is str else "")


def members(value: Any, required: Iterable[str], known: Collection[str]) -> dict[str, Any]:
    """An object's members under their proper keys, all of which must be `known`."""
    if type(value) is not dict:
        refuse(value, "an object")
    found = {}
    for key, member in value.items():
        proper = key if key in known else _spelled(str(key), known)
        if proper is None:
            absent = [each for each in known if each not in value]
            raise Misfit(f"has the unknown key {quoted(str(key))}{hint(str(key), absent)}")
        if proper in found:
            raise Misfit(f"has the key {proper!r} twice")
        found[proper] = member
    for key in required:
        if key not in found:
            raise Misfit(f"lacks the key {key!r}")
    return found


def hint(typed: str, known: Iterable[str]) -> str:
    proper = {folded(each): each for each in known}
    close = closest(typed, proper)
    return "" if close is None else f"; did you mean {proper[close]!r}?"


def listing(words: Iterable[str]) -> str:
    *others, last = words
    if len(others) > 9:
        return f"one of {others[0]} to {last}"
    return f"{', '.join(others)} or {last}" if others else last


def _spelled(typed: str, known: Collection[str]) -> str | None:
    if typed in known:
        return typed
    plain = folded(typed[:200]).strip()
    return next((each for each in known if folded(each) == plain), None)
