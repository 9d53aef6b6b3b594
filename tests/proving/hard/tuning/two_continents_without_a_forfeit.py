from rulespec import Record
from rulespec.defifoo import Forfeit, outcome
from rulespec.verify import witness


@witness("defifoo.two-continents-without-a-forfeit")
def two_continents_without_a_forfeit(record: Record) -> bool:
    """A whole game can be played on two continents without anybody forfeiting."""
    last = list(record.states())[-1]
    forfeits = sum(isinstance(move, Forfeit) for move in record.moves)
    return len(last.continents) == 2 and outcome(last) is not None and forfeits == 0
