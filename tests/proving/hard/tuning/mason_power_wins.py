from rulespec import Record, forfort
from rulespec.verify import witness


@witness("forfort.mason-power-wins")
def mason_power_wins(record: Record) -> bool:
    """The eighth wall of a fort is put up by the mason's power."""
    result = forfort.outcome(list(record.states())[-1])
    if result is None or not result.fort_completed:
        return False
    last = record.moves[-1]
    return isinstance(last, forfort.Power) and isinstance(last.aim, forfort.Mason)
