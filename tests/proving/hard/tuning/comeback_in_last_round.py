from rulespec import Record, defifoo
from rulespec.verify import witness


@witness("defifoo.comeback-in-last-round")
def comeback_in_last_round(record: Record) -> bool:
    """P1 shows no house as the last round begins, and still wins alone."""
    states = list(record.states())
    result = defifoo.outcome(states[-1])
    if result is None or result.winners != (0,):
        return False
    board = next(state.board for state in states if state.round == 17)
    return not any(s and s[0].owner == 0 and s[0].card != defifoo.Card.FIRE for s in board)
