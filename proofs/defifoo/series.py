"""Several games in a row."""

from rulespec.defifoo import Continent, Outcome, Series
from rulespec.defifoo.model import Seat
from rulespec.defifoo.rules.series import add_game, against_next_game, new_series
from rulespec.verify import assume, theorem

from .vocabulary import CONTINENTS


def a_series_starts_from_nothing(seat: Seat) -> bool:
    """A series starts with no winner and empty lists."""
    series = new_series(seat + 1)
    return not series.winners and not any(series.won)


def lists_grow_by_wins_only(
    series: Series, game: Outcome, seat: Seat, continent: Continent
) -> bool:
    """A continent is on a player's list after a game exactly when it was before, or they won it
    in that game.
    """
    assume(not against_next_game(series, game) and seat < len(series.won))
    won_now = (continent, seat) in tuple((each.continent, each.winner) for each in game.continents)
    listed = continent in add_game(series, game).won[seat]
    return listed == (continent in series.won[seat] or won_now)


@theorem(
    "defifoo.series-winner-has-all-seven",
    also=(a_series_starts_from_nothing, lists_grow_by_wins_only),
    split=("series.won",),
)
def series_winner_has_all_seven(series: Series, game: Outcome, seat: Seat) -> bool:
    """After any game, a series' winners are exactly the players whose list holds all 7
    continents.
    """
    assume(not against_next_game(series, game) and seat < len(series.won))
    after = add_game(series, game)
    return (seat in after.winners) == all(each in after.won[seat] for each in CONTINENTS)
