"""Asking for the highest or the lowest value of a measure, and stating a bound on it."""

from functools import lru_cache
from typing import Any

from attrs import evolve

from rulespec.records import Record
from rulespec.verify.claims.declaring import (
    Declare,
    Theorem,
    declare,
    parameters,
    subject,
    take_parameters,
)


def highest(
    name: str,
    *,
    players: int | None = None,
    options: Any = None,
    record: Record | None = None,
    bound: int | None = None,
) -> Declare:
    """How high can this go? The function returns a whole number, or None where it does not apply.

    The answer is the best game found, with a bound if one is proved. `players` and `options`
    limit the search, and never the bound. A `record` is a game of your own to improve on.
    A `bound` is tried first, and if it is proved no nearer one is sought.
    """
    return declare("highest", name, players=players, options=options, record=record, bound=bound)


def lowest(
    name: str,
    *,
    players: int | None = None,
    options: Any = None,
    record: Record | None = None,
    bound: int | None = None,
) -> Declare:
    """How low can this go? The rest is as for `highest`."""
    return declare("lowest", name, players=players, options=options, record=record, bound=bound)


@lru_cache(maxsize=256)
def bounded(theorem: Theorem, bound: int | None) -> Theorem:
    """The claim that its measure never passes the bound. With no bound, the theorem itself."""
    if bound is None:
        return theorem
    measure, is_highest = theorem.claim, theorem.kind == "highest"

    def is_within_the_bound(*arguments: Any) -> bool:
        value = measure(*arguments)
        return value is None or bool(value <= bound if is_highest else value >= bound)

    take_parameters(is_within_the_bound, parameters(measure))
    kind = "invariant" if subject(measure) == ("state",) else "theorem"
    return evolve(theorem, kind=kind, claim=is_within_the_bound, general=theorem)  # type: ignore[arg-type]
