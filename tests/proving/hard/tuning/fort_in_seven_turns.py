from rulespec import Record, forfort
from rulespec.verify import witness


@witness("forfort.fort-in-seven-turns")
def fort_in_seven(record: Record) -> bool:
    """P1 completes a fort in seven turns or fewer."""
    result = forfort.outcome(list(record.states())[-1])
    turns = sum(
        m.seat == 0 and not isinstance(m, (forfort.Camp, forfort.Power)) for m in record.moves
    )
    return result is not None and result.fort_completed and result.winners == (0,) and turns <= 7
