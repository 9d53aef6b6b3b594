from itertools import pairwise

from rulespec import Record, defifoo
from rulespec.verify import witness


@witness("defifoo.one-space-burns-twice")
def burns_twice(record: Record) -> bool:
    """A space is burnt, cleared, built on and burnt again in one game."""
    burnt = [
        [len(s) > 0 and s[0].card == defifoo.Card.FIRE for s in state.board]
        for state in record.states()
    ]
    return any(
        sum(now[space] and not earlier[space] for earlier, now in pairwise(burnt)) >= 2
        for space in defifoo.Space
    )
