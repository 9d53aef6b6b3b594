"""Several games in a row, played for all seven continents."""

from typing import Annotated

from attrs import frozen

from rulespec.core.bounds import Between
from rulespec.core.rules import INFERRED, PRINTED, RULED, Objections, need, rule
from rulespec.defifoo.model import CONTINENTS, FEWEST_PLAYERS, MOST_PLAYERS, Continent, Seat
from rulespec.defifoo.rules.scoring import Outcome

Conquests = Annotated[tuple[Continent, ...], Between(0, len(CONTINENTS))]


@frozen
class Series:
    """The continents that each seat has won at least once, and the winners if it is over."""

    won: Annotated[tuple[Conquests, ...], Between(FEWEST_PLAYERS, MOST_PLAYERS)]
    winners: Annotated[tuple[Seat, ...], Between(0, MOST_PLAYERS)]


def new_series(players: int) -> Series:
    return Series(won=tuple(() for _ in range(players)), winners=())


@rule(
    "defifoo.series-on-fewer-continents",
    RULED,
    "A series on a small table",
    "A game played on fewer than seven continents says which ones were on the table, and only "
    "those can be won in it.",
)
def has_won(outcome: Outcome, seat: int, continent: Continent) -> bool:
    return any(
        result.continent == continent and result.winner == seat for result in outcome.continents
    )


@rule(
    "defifoo.series",
    PRINTED,
    "A series of games",
    "Games can be chained, with each player keeping a list of the continents they have won. The "
    "series goes to the first whose list holds all seven.",
)
@rule(
    "defifoo.series-tie",
    RULED,
    "Finishing a series together",
    "Players who complete their seven continents in the same game share the series.",
)
def add_game(series: Series, outcome: Outcome) -> Series:
    won = tuple(
        tuple(each for each in CONTINENTS if each in before or has_won(outcome, seat, each))
        for seat, before in enumerate(series.won)
    )
    winners = tuple(seat for seat, theirs in enumerate(won) if len(theirs) == len(CONTINENTS))
    return Series(won, winners)


@rule(
    "defifoo.series-continues",
    INFERRED,
    "The same players, until one wins",
    "Every game of a series has the same players in the same seats, and no game is added once "
    "the series is won.",
    refusal="a series keeps the same players, and takes no game after it is won",
)
def continues_series(series: Series, outcome: Outcome) -> bool:
    return not series.winners and len(outcome.scores) == len(series.won)


def against_next_game(series: Series, outcome: Outcome) -> Objections:
    return need(continues_series, series, outcome)
