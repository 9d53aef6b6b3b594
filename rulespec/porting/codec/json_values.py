"""Reading parts of parsed JSON: strict about types and keys, easy about how words are typed.

Each reader takes a value and its path, such as `state.players[0].hand`, which an error names.
"""

import json
from collections.abc import Collection, Iterable
from typing import Any, NoReturn

from rulespec.core.errors import InvalidInput
from rulespec.core.words import closest, folded, quoted

MOST_ITEMS = 1_000
"""In a list inside a state or the like, unless its type allows more."""


class Misfit(InvalidInput):
    """A part of some JSON that has the wrong form."""

    path = ""
    is_null = False
    """Whether it is a `null` where there must be something."""
    has_stray_key = False
    """Whether it has an unknown key that is no misspelling of a missing one."""


def misfit(path: str, fault: str, *, is_null: bool = False, has_stray_key: bool = False) -> Misfit:
    error = Misfit(f"{path} {fault}")
    error.path, error.is_null, error.has_stray_key = path, is_null, has_stray_key
    return error


def compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def canonical(value: Any) -> str:
    """One text for equal JSON. Unlike `==`, it tells `true` from 1."""
    return json.dumps(value, separators=(",", ":"), sort_keys=True)


def brief(value: Any, most: int = 60) -> str:
    text = json.dumps(value, ensure_ascii=False, default=repr)
    return text if len(text) <= most else text[: most - 3] + "..."


def refuse(value: Any, path: str, wanted: str, advice: str = "") -> NoReturn:
    found = {"dict": "an object", "list": "a list"}.get(type(value).__name__) or brief(value)
    raise misfit(path, f"must be {wanted}, not {found}{advice}", is_null=value is None)


def whole(value: Any, path: str) -> int:
    # Some languages have only floats, and JSON Schema too takes 2.0 for a whole number.
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    refuse(value, path, "a whole number")


def text(value: Any, path: str) -> str:
    return value if type(value) is str else refuse(value, path, "text")


def items(value: Any, path: str, most: int = MOST_ITEMS) -> list[tuple[Any, str]]:
    """Each item of a list, with its path."""
    if type(value) is not list:
        refuse(value, path, "a list")
    if len(value) > most:
        raise misfit(path, f"is too long: the limit is {most:,} items")
    return [(item, f"{path}[{index}]") for index, item in enumerate(value)]


def word(value: Any, path: str, known: Collection[str]) -> str:
    """The known word that a value spells, in any letter case."""
    if type(value) is str and (found := _spelled(value, known)) is not None:
        return found
    refuse(value, path, listing(known), _hint(value, known) if type(value) is str else "")


def members(
    value: Any, path: str, known: Collection[str], required: Iterable[str] = ()
) -> dict[str, Any]:
    """An object's members under their proper keys, all of which must be `known`."""
    if type(value) is not dict:
        refuse(value, path, "an object")
    found = {}
    for key, member in value.items():
        proper = key if key in known else _spelled(key, known)
        if proper is None:
            hint = _hint(key, (each for each in known if each not in value))
            raise misfit(path, f"has the unknown key {quoted(key)}{hint}", has_stray_key=not hint)
        if proper in found:
            raise misfit(path, f"has the key {proper!r} twice")
        found[proper] = member
    for key in required:
        if key not in found:
            raise misfit(path, f"lacks the key {key!r}")
    return found


def listing(words: Iterable[str]) -> str:
    *others, last = words
    if len(others) > 9:
        return f"one of {others[0]} to {last}"
    return f"{', '.join(others)} or {last}" if others else last


def _hint(typed: str, known: Iterable[str]) -> str:
    proper = {folded(each): each for each in known}
    close = closest(typed, proper)
    return "" if close is None else f"; did you mean {proper[close]!r}?"


def _spelled(typed: str, known: Collection[str]) -> str | None:
    if typed in known:
        return typed
    plain = folded(typed[:200]).strip()
    return next((each for each in known if folded(each) == plain), None)
