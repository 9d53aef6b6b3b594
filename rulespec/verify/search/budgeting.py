"""How a claim's budget is split into searches.

One search's luck varies widely: a game that takes it a million moves may take another ten
thousand. So there are many, each with its own seed.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from math import ceil

from attrs import frozen

_QUICK = 60_000
"""The most moves of the first search. It takes up to a tenth of the budget."""
_SHORT = 150_000


@frozen
class Attempt:
    number: int
    """Its place in the order, from 0, which is also its seed."""
    moves: int
    is_thrifty: bool


@lru_cache(maxsize=64)
def attempts(budget: int) -> tuple[Attempt, ...]:
    """A quick one, then short plain ones and ever longer thrifty ones, with equal shares."""
    found = [Attempt(0, min(ceil(budget / 10), _QUICK), False)]
    left, later = budget - found[0].moves, _later()
    while left > 0:
        moves, is_thrifty = next(later)
        found.append(Attempt(len(found), min(moves, left), is_thrifty))
        left -= moves
    return tuple(found)


def _later() -> Iterator[tuple[int, bool]]:
    for doublings in count():
        length = 2**doublings
        yield _SHORT, False
        yield _SHORT * length, True
        # A few longer ones stand in for them later, so that a huge budget is not a huge list.
        yield from [(_SHORT * ceil((length - 1) / 3), False)] * min(length - 1, 3)
