"""Ties are always broken."""

from typing import Annotated

from attrs import evolve

from rulespec.core.shapes import Between, fits
from rulespec.defifoo import Card, Continent, Outcome, Series, State, Tally, outcome
from rulespec.defifoo.model import CONTINENTS, MOST_PLAYERS, Seat, stacks_around, top_card
from rulespec.defifoo.rules.scoring import (
    Scores,
    continent_winner,
    game_winners,
    outranks,
    score_continent,
    tally,
)
from rulespec.defifoo.rules.series import add_game, against_next_game, new_series
from rulespec.verify import assume, theorem

Tallies = Annotated[tuple[Tally, ...], Between(MOST_PLAYERS, MOST_PLAYERS)]


def tallies_at(state: State, continent: Continent) -> tuple[Tally, ...]:
    return tuple(tally(state, continent, seat) for seat in range(len(state.players)))


def one_winner_where_there_is_a_house(state: State, counts: Tallies) -> bool:
    """Whatever the tallies, if any shows a house then exactly one player outranks all the others,
    and that player wins the continent.
    """
    tallies = tuple(evolve(counts[seat], seat=seat) for seat in range(len(state.players)))
    assume(any(each.houses > 0 for each in tallies))
    winner = continent_winner(state, tallies)
    return winner is not None and all(
        (mine.seat == winner)
        == all(outranks(state, mine, theirs) for theirs in tallies if theirs.seat != mine.seat)
        for mine in tallies
    )


def a_house_shows_in_a_tally(state: State, continent: Continent) -> bool:
    """A house on top of any of a continent's stacks shows in a tally."""
    tops = tuple(top_card(stack) for stack in stacks_around(state.board, continent))
    assume(Card.STRAW in tops or Card.WOOD in tops or Card.STONE in tops)
    return any(each.houses > 0 for each in tallies_at(state, continent))


def the_tallies_decide(state: State, continent: Continent) -> bool:
    """A continent is scored on those tallies, one for each seat."""
    tallies = tallies_at(state, continent)
    are_in_order = all(each.seat == seat for seat, each in enumerate(tallies))
    return are_in_order and score_continent(state, continent).winner == continent_winner(
        state, tallies
    )


@theorem(
    "defifoo.continent-tie-break-total",
    also=(one_winner_where_there_is_a_house, a_house_shows_in_a_tally, the_tallies_decide),
    headline=True,
)
def continent_tie_break_total(state: State, continent: Continent) -> bool:
    """On any continent the ranking of the players is a strict total order: of two different
    players exactly one outranks the other, nobody outranks themselves, and it is transitive.
    """
    tallies = tallies_at(state, continent)
    above = tuple(tuple(outranks(state, mine, theirs) for theirs in tallies) for mine in tallies)
    seats = range(len(tallies))
    return all(above[a][b] + above[b][a] == (a != b) for a in seats for b in seats) and all(
        above[a][c] for a in seats for b in seats for c in seats if above[a][b] and above[b][c]
    )


def the_outcome_names_them(state: State) -> bool:
    """A finished game's winners are those for its own scores."""
    result = outcome(state)
    assume(result is not None)
    assert result is not None
    has_all_scores = fits(result.scores, Scores) and len(result.scores) == len(state.players)
    return has_all_scores and result.winners == game_winners(state, result.scores)


@theorem("defifoo.game-tie-break-total", also=(the_outcome_names_them,), headline=True)
def game_tie_break_total(state: State, scores: Scores) -> bool:
    """Whatever the scores, the game has at least one winner, each with the most continents, and
    under game-tie: youngest exactly one.
    """
    assume(len(scores) == len(state.players))
    scores = tuple(scores[seat] for seat in range(len(state.players)))
    winners = game_winners(state, scores)
    lead = all(scores[seat] >= score for seat in winners for score in scores)
    return lead and (
        len(winners) == 1 if state.options.game_tie == "youngest" else len(winners) > 0
    )


def straw_is_what_is_left(state: State, continent: Continent) -> bool:
    """And a player's straw always is."""
    tallies = tallies_at(state, continent)
    return all(each.straw == each.houses - each.stone - each.wood for each in tallies)


@theorem("defifoo.straw-never-decides", also=(straw_is_what_is_left,))
def straw_never_decides(state: State, mine: Tally, theirs: Tally) -> bool:
    """The straw tie-break decides nothing: two players rank the same if straw is never looked at,
    as long as it is what is left of their houses after stone and wood.
    """
    assume(max(mine.seat, theirs.seat) < len(state.players))
    assume(all(each.straw == each.houses - each.stone - each.wood for each in (mine, theirs)))
    blind = outranks(state, evolve(mine, straw=0), evolve(theirs, straw=0))
    return outranks(state, mine, theirs) == blind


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
