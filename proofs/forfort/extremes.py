"""The highest and the lowest that a game can reach. `records/` keeps the best game for each."""

from rulespec import Record
from rulespec.forfort import Camp, Power, State, outcome
from rulespec.verify import highest, lowest


@highest("forfort.best-score", bound=24)
def best_score(state: State) -> int | None:
    """How many points can P1 have at the end of a game?"""
    result = outcome(state)
    return None if result is None else result.scores[0]


@highest("forfort.most-armies-abroad")
def most_armies_abroad(state: State) -> int:
    """How many Armies can P1 have in other forts at once?"""
    return len(state.players[0].armies)


@lowest("forfort.fastest-fort")
def fastest_fort(record: Record) -> int | None:
    """In how few turns can P1 complete a fort?"""
    result = outcome(list(record.states())[-1])
    if result is None or not result.fort_completed or result.winners != (0,):
        return None
    return sum(move.seat == 0 and not isinstance(move, Camp | Power) for move in record.moves)
