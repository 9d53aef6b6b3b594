"""Things that happen, and beliefs that are false. `records/` keeps a game for each."""

from rulespec import Record
from rulespec.forfort import (
    ARMY,
    Build,
    Discard,
    Invade,
    Location,
    Mason,
    Move,
    Power,
    State,
    TrebuchetPower,
    is_legal,
    legal_moves,
    outcome,
)
from rulespec.forfort.model import Seat, active
from rulespec.forfort.moves import Action
from rulespec.verify import assume, refuted, witness

from .vocabulary import ends_joined, has_eight_walls, points_on_the_table, shows_a_watchtower

EVERY_SEAT = tuple((players, seat) for players in (2, 3, 4) for seat in range(players))


@witness("forfort.every-seat-can-complete-its-fort", each=EVERY_SEAT)
def every_seat_can_complete_its_fort(state: State, players: int, seat: int) -> bool:
    """With 2, 3 or 4 players, every seat can win by completing its fort."""
    assume(len(state.players) == players and has_eight_walls(state.players[seat]))
    result = outcome(state)
    return result is not None and result.winners == (seat,)


@witness("forfort.a-double-power")
def a_double_power(before: State, move: Move, after: State) -> bool:
    """One wall can trigger two powers."""
    return (
        isinstance(move, Build)
        and sum(ends_joined(before, move.card, move.location)) == 2
        and sum(after.waiting) >= 2
    )


@witness("forfort.a-chained-power")
def a_chained_power(before: State, move: Move, after: State) -> bool:
    """A wall placed by a mason's power can trigger a further power."""
    is_mason = isinstance(move, Power) and isinstance(move.aim, Mason)
    return is_mason and sum(after.waiting) >= sum(before.waiting)


def top_scorers(state: State) -> tuple[int, ...]:
    scores = tuple(sum(points_on_the_table(player)) for player in state.players)
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))


@witness("forfort.a-shared-win")
def a_shared_win(state: State) -> bool:
    """Players who tie for the most points can share a win."""
    result = outcome(state)
    return result is not None and len(result.winners) > 1 and result.winners == top_scorers(state)


@refuted("forfort.a-fort-takes-eight-turns")
def a_fort_takes_eight_turns(record: Record) -> bool:
    """A fort takes at least 8 turns to complete."""
    *_, last = record.states()
    result = outcome(last)
    if result is None or result.winners != (last.turn,) or not has_eight_walls(active(last)):
        return True
    return sum(isinstance(m, Action) and m.seat == last.turn for m in record.moves) >= 8


@refuted("forfort.the-last-player-standing-wins")
def the_last_player_standing_wins(state: State) -> bool:
    """The last player standing wins."""
    result = outcome(state)
    if result is None or not state.last_turn or state.turn in result.winners:
        return True
    # Only a game that went to a rival with more points on the table tells against it.
    return result.winners != top_scorers(state)


@refuted("forfort.somebody-takes-a-last-turn")
def somebody_takes_a_last_turn(state: State) -> bool:
    """Unless a fort is completed, somebody always takes a last turn."""
    is_built = any(has_eight_walls(player) for player in state.players)
    return outcome(state) is None or is_built or state.last_turn


@refuted("forfort.protection-is-permanent")
def protection_is_permanent(
    before: State, move: Move, after: State, seat: Seat, at: Location
) -> bool:
    """A watchtower's protection is permanent: only the trebuchet's power can destroy its wall."""
    assume(seat < len(before.players) and shows_a_watchtower(before.players[seat].fort[at]))
    assume(not (isinstance(move, Power) and isinstance(move.aim, TrebuchetPower)))
    return before.players[seat].fort[at][0] in after.players[seat].fort[at]


@refuted("forfort.an-army-can-always-enter")
def an_army_can_always_enter(state: State) -> bool:
    """A player who is free to play an Army can always invade."""
    assume(is_legal(state, Discard(state.turn, ARMY)))
    return any(isinstance(move, Invade) for move in legal_moves(state))
