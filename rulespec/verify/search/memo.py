"""Remembering what a function without side effects gave for the very same immutable objects."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import cache
from typing import Any

from rulespec.core.frozen import is_frozen

Slot = list[Callable[..., Any]]

_IMMUTABLE = {int, bool, str, tuple, range, type(None)}
"""Enumerations and frozen classes are added as they are met."""

# An entry holds the arguments, which keeps their ids from being used again. A larger memory is
# slower, since the garbage collector goes through it. One that is used less than a third of the
# time is given up.
_REMEMBERING = """
def remembering(function):
    def remembered({names}):
        nonlocal hits
        if entry := known.get(key := ({ids})):
            hits += 1
            return entry[0]
        entry = (function({names}), {names})
        if len(known) >= 128:
            hits -= 64
            slot[0] = remembered if hits > -256 else function
            known.clear()
        if immutable.issuperset(map(type, entry)) or are_immutable(entry):
            known[key] = entry
        return entry[0]
    slot, known, hits = [remembered], {{}}, 0
    return slot
"""


def are_immutable(values: Sequence[object]) -> bool:
    if _IMMUTABLE.issuperset(map(type, values)):
        return True
    return all(map(_is_immutable, map(type, values)))


@cache
def _is_immutable(cls: type) -> bool:
    if issubclass(cls, Enum) or is_frozen(cls):
        _IMMUTABLE.add(cls)
    return cls in _IMMUTABLE


def remembering(function: Any) -> Slot:
    """A slot that holds the function with a memory, or without one if that does not pay."""
    slot: Slot = _remembering_for(function.__code__.co_argcount)(function)
    return slot


@cache
def _remembering_for(arguments: int) -> Any:
    listed = "".join(f"x{n}, " for n in range(arguments))
    ids = ", ".join(f"id(x{n})" for n in range(arguments))
    scope = {"immutable": _IMMUTABLE, "are_immutable": are_immutable}
    exec(_REMEMBERING.format(names=listed, ids=ids), scope)
    return scope["remembering"]
