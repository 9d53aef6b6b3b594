"""What a run took from outside its arguments. Its result is good only while none of it changes."""

from collections.abc import Callable
from types import MethodType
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
        return all(_same(get(owner, name, MISSING), was) for get, owner, name, was in self.found)


def _same(now: Any, was: Any) -> bool:
    # A method is bound anew each time that it is read.
    return now is was or (type(was) is MethodType and was == now)


def reads_so_far() -> Reads:
    return Reads(tuple(_reads.values()))
