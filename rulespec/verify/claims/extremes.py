"""A bound on a highest or a lowest, as a claim to be proved."""

from functools import lru_cache
from typing import Any

from attrs import evolve

from rulespec.verify.claims.declaring import (
    Theorem,
    parameters,
    subject,
    take_parameters,
)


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
