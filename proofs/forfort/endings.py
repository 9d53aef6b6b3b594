"""Who plays next, and who wins."""

from rulespec.forfort import Move, Phase, Points, State, outcome
from rulespec.forfort.invariant import complete_fort_ends_the_game, last_turn_is_taken_alone
from rulespec.forfort.model import MOST_PLAYERS, Seat, active
from rulespec.forfort.rules.turns import act
from rulespec.verify import assume, invariant, theorem

from .armies import armies_are_spaced
from .forts import walls_stand_on_their_shape
from .vocabulary import RING, has_eight_walls, points_on_the_table, seats_still_in


def points_are_read_off_the_table(state: State) -> bool:
    """A player scores 2 for each location with a wall on top, 1 for each of their Armies in an
    enemy fort, 2 if their dungeon has cards, and 1 for each helping camp in reserve.
    """
    result = outcome(state)
    assume(result is not None)
    assert result is not None
    itemised = tuple(points_on_the_table(player) for player in state.players)
    return result.scores == tuple(sum(each) for each in itemised) and result.points == tuple(
        Points(fortifications=walls, armies=armies, dungeon=dungeon, reserve=reserve)
        for walls, armies, dungeon, reserve in itemised
    )


@theorem("forfort.tie-break-total", also=(points_are_read_off_the_table,), headline=True)
def tie_break_total(state: State) -> bool:
    """A game has an outcome exactly when it is over, and then it has winners. Whoever has a wall
    on top of all 8 locations wins. If nobody has, the winners are exactly the top scorers, out or
    not; but under out-players: cannot-win a player who took a last turn wins alone.
    """
    result = outcome(state)
    if result is None:
        return state.phase != Phase.OVER
    seats = range(len(state.players))
    builders = tuple(seat for seat in seats if has_eight_walls(state.players[seat]))
    if builders:
        winners = builders
    elif state.last_turn and state.options.out_players == "cannot-win":
        winners = (state.turn,)
    else:
        scores = result.scores
        winners = tuple(seat for seat in seats if all(scores[seat] >= each for each in scores))
    return (
        state.phase == Phase.OVER
        and len(result.winners) > 0
        and result.winners == winners
        and result.fort_completed == bool(builders)
    )


def eight_walls_are_the_end(state: State, seat: Seat) -> bool:
    """So with a wall on top of all 8 locations, the game is over and their owner moved last."""
    assume(seat < len(state.players) and has_eight_walls(state.players[seat]))
    return state.phase == Phase.OVER and state.turn == seat


# Destroying a top card cannot complete a fort only because no camp ever covers a wall.
@invariant(
    "forfort.no-play-after-a-complete-fort",
    also=(eight_walls_are_the_end,),
    given=tuple(walls_stand_on_their_shape.at(at=location) for location in RING),
)
def no_play_after_a_complete_fort(state: State, seat: Seat) -> bool:
    """A fort is complete only when its owner has just ended the game with it."""
    assume(seat < len(state.players))
    return complete_fort_ends_the_game(state, seat)


def camps_never_count(state: State) -> bool:
    """Nobody wins that way with a camp or a gap among the eight."""
    result = outcome(state)
    assume(result is not None and result.fort_completed)
    assert result is not None
    return all(has_eight_walls(state.players[seat]) for seat in result.winners)


@theorem(
    "forfort.eight-fortifications-win-at-once",
    also=(camps_never_count,),
    given=tuple(no_play_after_a_complete_fort.at(seat=seat) for seat in range(MOST_PLAYERS)),
    split=("move",),
)
def eight_fortifications_win_at_once(before: State, move: Move, after: State) -> bool:
    """A move that leaves a wall on top of all 8 of a player's locations ends the game, with no
    power and no draw, and that player alone wins.
    """
    acted = active(act(before, move))
    assume(has_eight_walls(acted))
    result = outcome(after)
    has_drawn = len(active(after).hand) != len(acted.hand)
    goes_on = has_drawn or any(after.waiting)
    return result is not None and result.winners == (move.seat,) and not goes_on


@theorem("forfort.at-most-22-points", given=(armies_are_spaced,))
def at_most_22_points(state: State, seat: Seat) -> bool:
    """Without a complete fort a player scores at most 22 points, with any edition."""
    result = outcome(state)
    assume(result is not None and seat < len(state.players))
    assume(not has_eight_walls(state.players[seat]))
    assert result is not None
    return result.scores[seat] <= 22


def rival_dungeons_are_empty_at_the_last(state: State) -> bool:
    """So in the last turn no rival's dungeon has cards, and before it some rival's has whenever an
    action is due. A game ends without it only on 8 walls or with every dungeon empty.
    """
    has_a_rival = any(seat != state.turn for seat in seats_still_in(state))
    if state.last_turn:
        return not has_a_rival
    if state.phase == Phase.OVER:
        return has_eight_walls(active(state)) or not seats_still_in(state)
    return has_a_rival or any(state.waiting)


@invariant("forfort.the-last-turn-is-taken-alone", also=(rival_dungeons_are_empty_at_the_last,))
def the_last_turn_is_taken_alone(state: State) -> bool:
    """The last turn comes when exactly one dungeon is left, and no game ends on points before."""
    return last_turn_is_taken_alone(state)


@theorem("forfort.turns-skip-exactly-those-who-are-out")
def turns_skip_exactly_those_who_are_out(before: State, move: Move, after: State) -> bool:
    """A player who is out never moves, and when the turn passes, everyone it skips is out."""
    if not before.players[move.seat].dungeon:
        return False
    if after.phase == Phase.OVER or any(after.waiting):
        return after.turn == move.seat
    players = len(after.players)
    for steps in range(1, players + 1):
        seat = (move.seat + steps) % players
        if after.players[seat].dungeon:
            return after.turn == seat
    return False
