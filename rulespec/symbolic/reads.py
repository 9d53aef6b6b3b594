"""What a run took from outside its arguments. Its result is good only while none of it changes."""

from collections.abc import Callable
from typing import Any

from attrs import frozen

from rulespec.symbolic.terms import table

MISSING = object()

Getter = Callable[[Any, str, Any], Any]
"""`getattr` or `dict.get`."""

_reads = table()


def read(get: Getter, owner: Any, name: str) -> Any:
    """A global name or an attribute, or `MISSING`."""
    value = get(owner, name, MISSING)
    _reads[id(owner), name] = get, owner, name, value
    return value


@frozen(eq=False)
class Reads:
    found: tuple[tuple[Getter, Any, str, Any], ...]

    def still_hold(self) -> bool:
        # The interpreter reads only immutable values, so the same object is the same value.
        return all(get(owner, name, MISSING) is value for get, owner, name, value in self.found)


def reads_so_far() -> Reads:
    return Reads(tuple(_reads.values()))
