from rulespec import Record
from rulespec.defifoo import Card, Place
from rulespec.verify import witness


@witness("defifoo.all-three-stones-struck")
def all_three_stones_struck(record: Record) -> bool:
    """P1 builds all three stone houses and loses every one of them to lightning."""
    last = list(record.states())[-1]
    built = sum(isinstance(m, Place) and m.seat == 0 and m.card == Card.STONE for m in record.moves)
    return built == 3 and last.players[0].aside[Card.STONE] == 3
