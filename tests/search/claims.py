"""Claims that random play almost never settles, as a designer would first write them."""

from rulespec import Record, defifoo, forfort
from rulespec.defifoo import Card
from rulespec.forfort import Kind, Location
from rulespec.verify import assume, question, theorem, witness


@question("fire-on-two-houses")
def fire_on_two_houses(state: defifoo.State, space: defifoo.Space) -> bool:
    stack = state.board[space]
    return len(stack) == 3 and stack[0].card == Card.FIRE


@theorem("watchtower-is-safe")
def watchtower_is_safe(
    before: forfort.State, move: forfort.Move, after: forfort.State, seat: int, location: Location
) -> bool:
    assume(0 <= seat < len(before.players) and seat != move.seat)
    stack = before.players[seat].fort[location]
    assume(len(stack) > 0 and stack[0].kind in (Kind.PROTECTED_ANGLE, Kind.PROTECTED_STRAIGHT))
    return len(after.players[seat].fort[location]) == len(stack)


@question("six-armies-in-a-fort")
def six_armies(state: forfort.State) -> bool:
    return sum(army.fort == 0 for player in state.players for army in player.armies) >= 6


@question("six-fires-on-a")
def six_fires(state: defifoo.State) -> bool:
    return sum(len(s) > 0 and s[0].card == Card.FIRE for s in state.board[:8]) == 6


@question("score-of-23")
def score_of_23(state: forfort.State) -> bool:
    result = forfort.outcome(state)
    return result is not None and max(result.scores) >= 23


@question("a-sole-winner-with-no-house")
def winner_with_no_house(state: defifoo.State) -> bool:
    result = defifoo.outcome(state)
    if result is None or len(result.winners) != 1:
        return False
    return not any(
        len(s) > 0 and s[0].owner == result.winners[0] and s[0].card != Card.FIRE
        for s in state.board
    )


@question("all-seven-among-six")
def all_seven_among_six(state: defifoo.State) -> bool:
    result = defifoo.outcome(state)
    return len(state.players) == 6 and result is not None and max(result.scores) == 7


@witness("forfort.fort-in-seven-turns")
def fort_in_seven(record: Record) -> bool:
    result = forfort.outcome(list(record.states())[-1])
    turns = sum(
        m.seat == 0 and not isinstance(m, (forfort.Camp, forfort.Power)) for m in record.moves
    )
    return result is not None and result.fort_completed and result.winners == (0,) and turns <= 7


@question("a-ladder-of-scores")
def ladder(state: forfort.State) -> bool:
    result = forfort.outcome(state)
    return result is not None and result.scores == (4, 9, 14)
