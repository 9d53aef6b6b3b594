"""Who wins each continent, and the game.

The parts of a headline theorem form a chain: from the board to each player's houses, from the
houses to a continent's winner, from those to the scores, and from the scores to the game's winners.
"""

from attrs import evolve

from rulespec.defifoo import Continent, ContinentResult, State, Tally, outcome
from rulespec.defifoo.rules.scoring import (
    Scores,
    continent_winner,
    game_winners,
    outranks,
    score_continent,
)
from rulespec.verify import assume, theorem

from .vocabulary import (
    CONTINENTS,
    everyones_houses,
    is_over,
    rank,
    seats,
    takes_continent,
    wins_game,
)


def by_the_houses_on_top(state: State, continent: Continent) -> ContinentResult:
    tallies = everyones_houses(state, continent)
    return ContinentResult(continent, continent_winner(state, tallies), tallies)


def the_houses_on_top_count(state: State) -> bool:
    """The houses that count for a player are their own on top of the continent's eight spaces."""
    return all(score_continent(state, x) == by_the_houses_on_top(state, x) for x in CONTINENTS)


def the_outcome_has_every_continent(state: State) -> bool:
    """A finished game's outcome scores each continent on the table in that way."""
    assume(is_over(state))
    result = outcome(state)
    scored = tuple(score_continent(state, continent) for continent in state.continents)
    return result is not None and result.continents == scored


def the_ranking_is_total(state: State, mine: Tally, theirs: Tally) -> bool:
    """One player outranks another exactly by that order, so the ranking is a strict total order."""
    assume(max(mine.seat, theirs.seat) < len(state.players))
    return outranks(state, mine, theirs) == (rank(state, mine) > rank(state, theirs))


@theorem(
    "defifoo.continent-tie-break-total",
    also=(the_houses_on_top_count, the_outcome_has_every_continent, the_ranking_is_total),
    headline=True,
)
def continent_tie_break_total(state: State, counted: ContinentResult) -> bool:
    """A continent with a house on it goes to exactly one player: the one with the most houses
    there, then the most stone, wood and straw, then the youngest of those still tied. One with no
    house goes to nobody, or under empty-continent: youngest to the youngest player.
    """
    assume(len(counted.tallies) == len(state.players))
    tallies = tuple(evolve(counted.tallies[seat], seat=seat) for seat in seats(state))
    winner = continent_winner(state, tallies)
    takers = tuple(seat for seat in seats(state) if takes_continent(state, tallies, seat))
    is_settled = len(takers) == 1 or all(each.houses == 0 for each in tallies)
    return is_settled and takers == (() if winner is None else (winner,))


def the_outcome_counts_continents_won(state: State) -> bool:
    """There is an outcome exactly when 17 rounds have been played. It names those winners, and a
    player's score in it is the number of continents on the table that went to them.
    """
    result = outcome(state)
    if result is None or not is_over(state):
        return result is None and not is_over(state)
    scored = tuple(score_continent(state, continent) for continent in state.continents)
    scores = tuple(sum(each.winner == seat for each in scored) for seat in seats(state))
    return result.scores == scores and result.winners == game_winners(state, scores)


@theorem(
    "defifoo.game-tie-break-total",
    also=(
        the_outcome_counts_continents_won,
        continent_tie_break_total.claim,
        the_houses_on_top_count,
    ),
    headline=True,
)
def game_tie_break_total(state: State, scores: Scores) -> bool:
    """The game's winners are exactly the players with the highest score, or under game-tie:
    youngest the youngest of them alone. So there is always a winner.
    """
    assume(len(scores) == len(state.players))
    scores = tuple(scores[seat] for seat in seats(state))
    winners = tuple(seat for seat in seats(state) if wins_game(state, scores, seat))
    is_settled = len(winners) == 1 if state.options.game_tie == "youngest" else len(winners) > 0
    return is_settled and game_winners(state, scores) == winners


def straw_is_what_is_left(state: State) -> bool:
    """And a player's straw always is."""
    return all(
        each.straw == each.houses - each.stone - each.wood
        for continent in CONTINENTS
        for each in score_continent(state, continent).tallies
    )


@theorem("defifoo.straw-never-decides", also=(straw_is_what_is_left,))
def straw_never_decides(state: State, mine: Tally, theirs: Tally) -> bool:
    """The straw tie-break decides nothing: two players rank the same if straw is never looked at,
    as long as it is what is left of their houses after stone and wood.
    """
    assume(max(mine.seat, theirs.seat) < len(state.players))
    assume(all(each.straw == each.houses - each.stone - each.wood for each in (mine, theirs)))
    blind = outranks(state, evolve(mine, straw=0), evolve(theirs, straw=0))
    return outranks(state, mine, theirs) == blind
