"""The two ways to win: a complete fort, or points."""

from typing import Annotated

from attrs import frozen

from rulespec.core.bounds import Between, Count
from rulespec.core.rules import INFERRED, PRINTED, RULED, rule
from rulespec.forfort.model import FEWEST_PLAYERS, MOST_PLAYERS, Fort, Player, Seat, State
from rulespec.forfort.rules.fort import is_fortified
from rulespec.forfort.rules.legality import is_running


@frozen
class Points:
    """One player's points, by what they are for."""

    fortifications: Count
    armies: Count
    dungeon: Count
    reserve: Count


@frozen
class Outcome:
    """The winners in seat order, and each seat's points, counted after a complete fort too."""

    winners: Annotated[tuple[Seat, ...], Between(1, MOST_PLAYERS)]
    scores: Annotated[tuple[Count, ...], Between(FEWEST_PLAYERS, MOST_PLAYERS)]
    points: Annotated[tuple[Points, ...], Between(FEWEST_PLAYERS, MOST_PLAYERS)]
    fort_completed: bool


@rule(
    "forfort.complete-fort",
    PRINTED,
    "Eight fortifications win",
    "You win the moment all eight locations of your fort have a wall on top. A camp is not a "
    "fortification.",
)
def is_complete(fort: Fort) -> bool:
    for stack in fort:
        if not is_fortified(stack):
            return False
    return True


@rule(
    "forfort.out",
    PRINTED,
    "An empty dungeon puts you out",
    "When your dungeon has no cards left you are out, and the others play on without you.",
)
@rule(
    "forfort.out-at-once",
    INFERRED,
    "Out from that moment",
    "You are out as soon as your last dungeon card goes, whether you drew it or an enemy "
    "destroyed it. A dungeon is never refilled.",
)
def is_out(player: Player) -> bool:
    return not player.dungeon


@rule(
    "forfort.points",
    PRINTED,
    "Counting points",
    "Score 2 for each location with a wall on top, 1 for each Army of yours in an enemy fort, "
    "2 if your dungeon still has cards, and 1 for each helping camp still in reserve.",
)
def count_points(player: Player) -> Points:
    return Points(
        fortifications=2 * sum(is_fortified(stack) for stack in player.fort),
        armies=len(player.armies),
        dungeon=0 if is_out(player) else 2,
        reserve=player.reserve,
    )


def total(points: Points) -> int:
    return points.fortifications + points.armies + points.dungeon + points.reserve


@rule(
    "forfort.out-players",
    RULED,
    "Whether a player who is out can win",
    "By default everyone's points count, out or not. Under out-players: cannot-win, a player who "
    "took the one last turn wins alone whatever the points, even if that turn's draw emptied their "
    "dungeon. If the last dungeons emptied in the same turn, so that there was no last turn, "
    "everyone's points count.",
    option="out-players",
)
def can_win_on_points(state: State, seat: int) -> bool:
    if state.options.out_players == "cannot-win" and state.last_turn:
        return seat == state.turn
    return True


@rule(
    "forfort.most-points",
    PRINTED,
    "Most points wins",
    "If no fort was completed, the highest score wins. Players tied for it win together.",
)
def winners_on_points(state: State, scores: tuple[int, ...]) -> tuple[int, ...]:
    contenders = tuple(seat for seat in range(len(scores)) if can_win_on_points(state, seat))
    best = max(scores[seat] for seat in contenders)
    return tuple(seat for seat in contenders if scores[seat] == best)


def score_game(state: State) -> Outcome:
    points = tuple(count_points(player) for player in state.players)
    scores = tuple(total(each) for each in points)
    builders = tuple(seat for seat, player in enumerate(state.players) if is_complete(player.fort))
    if builders:
        return Outcome(builders, scores, points, fort_completed=True)
    return Outcome(winners_on_points(state, scores), scores, points, fort_completed=False)


def final_score(state: State) -> Outcome | None:
    return None if is_running(state) else score_game(state)
