"""Several games in a row."""

from rulespec.defifoo import Continent, Outcome, Series
from rulespec.defifoo.model import Seat
from rulespec.defifoo.rules.series import add_game, against_next_game, new_series
from rulespec.verify import assume, theorem

from .vocabulary import CONTINENTS


def a_series_starts_from_nothing(seat: Seat) -> bool:
    """A series starts with no winner, and an empty list for each player."""
    series = new_series(seat + 1)
    return not series.winners and len(series.won) == seat + 1 and not any(series.won)


def lists_grow_by_wins_only(
    series: Series, game: Outcome, seat: Seat, continent: Continent
) -> bool:
    """A continent is on a player's list after a game, once, exactly when it was before or they
    won it in that game.
    """
    assume(not against_next_game(series, game) and seat < len(series.won))
    won_now = (continent, seat) in tuple((each.continent, each.winner) for each in game.continents)
    listed = add_game(series, game).won[seat].count(continent)
    return listed == (continent in series.won[seat] or won_now)


@theorem(
    "defifoo.series-winner-has-all-seven",
    also=(a_series_starts_from_nothing, lists_grow_by_wins_only),
    split=("series.won",),
)
def series_winner_has_all_seven(series: Series, game: Outcome) -> bool:
    """After any game, a series' winners are exactly the players whose list holds all 7
    continents.
    """
    assume(not against_next_game(series, game))
    after = add_game(series, game)
    players = range(len(series.won))
    complete = tuple(
        seat for seat in players if all(each in after.won[seat] for each in CONTINENTS)
    )
    return len(after.won) == len(series.won) and after.winners == complete


@theorem("defifoo.next-game-exactly")
def next_game_exactly(series: Series, game: Outcome) -> bool:
    """A game may be added to a series exactly when nobody has won the series yet and the game has
    the same number of players.
    """
    is_open = len(series.winners) == 0 and len(game.scores) == len(series.won)
    return (not against_next_game(series, game)) == is_open
