"""Refusing claims that are declared in a loop and read its variable.

Python reads such a name when the function runs, so they would all be about its last value.
"""

import dis
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType
from typing import Any
from weakref import WeakSet

from rulespec.core.errors import InvalidInput

_declared: WeakSet[Any] = WeakSet()
# The values are kept on the function, since in a table they would keep it alive.
_NOTED = "__rulespec_outer_names__"


def note_outer_names(claim: Any) -> None:
    vars(claim)[_NOTED] = _outer_names(claim)
    _declared.add(claim)


def refuse_late_binding(claim: Any) -> None:
    """Raise if a name now has the value that it had for another claim from the same `def`."""
    code, then, now = claim.__code__, vars(claim).get(_NOTED, {}), _outer_names(claim)
    for name in (name for name in then if name in now and now[name] is not then[name]):
        alike = (vars(each)[_NOTED] for each in list(_declared) if each.__code__ is code)
        is_shared = any(name in theirs and theirs[name] is now[name] for theirs in alike)
        # The name may be only that of an attribute.
        if is_shared and name in {*code.co_freevars, *_globals_read(code)}:
            raise InvalidInput(
                f"{name!r} has changed since this claim was declared, so every claim of the "
                f"loop is about its last value: declare them in a function that takes {name!r}"
            )


def _outer_names(claim: Any) -> dict[str, Any]:
    outer = claim.__globals__
    names = (name for code in _within(claim.__code__) for name in code.co_names)
    found = {name: outer[name] for name in names if name in outer}
    for name, cell in zip(claim.__code__.co_freevars, claim.__closure__ or ()):
        with suppress(ValueError):  # It has no value yet.
            found[name] = cell.cell_contents
    return found


def _globals_read(code: CodeType) -> set[str]:
    instructions = (each for inner in _within(code) for each in dis.get_instructions(inner))
    return {each.argval for each in instructions if each.opname == "LOAD_GLOBAL"}


def _within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _within(inner)
