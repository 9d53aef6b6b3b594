"""Who wins each continent, and the game."""

from typing import Annotated

from attrs import frozen

from rulespec.core.bounds import Between, Count
from rulespec.core.rules import INFERRED, PRINTED, RULED, rule
from rulespec.defifoo.model import (
    CONTINENTS,
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    Card,
    Continent,
    Seat,
    Stack,
    State,
    stacks_around,
)
from rulespec.defifoo.rules.legality import is_running

HOUSES = (Card.STRAW, Card.WOOD, Card.STONE)


@frozen
class Tally:
    """One player's visible houses around one continent."""

    seat: Seat
    houses: Count
    stone: Count
    wood: Count
    straw: Count


@frozen
class ContinentResult:
    """Who won a continent, if anyone, and every player's tally there."""

    continent: Continent
    winner: Seat | None
    tallies: Annotated[tuple[Tally, ...], Between(FEWEST_PLAYERS, MOST_PLAYERS)]


Scores = Annotated[tuple[Count, ...], Between(FEWEST_PLAYERS, MOST_PLAYERS)]


@frozen
class Outcome:
    """The winners in seat order, the number of continents each seat won, and how."""

    winners: Annotated[tuple[Seat, ...], Between(1, MOST_PLAYERS)]
    scores: Scores
    continents: Annotated[tuple[ContinentResult, ...], Between(1, len(CONTINENTS))]


@rule(
    "defifoo.top-house-counts",
    INFERRED,
    "Only the top house counts",
    "A space counts for the owner of the house on top. Covered houses count for nothing, and a "
    "burnt space counts for nobody.",
)
def visible_house(stack: Stack, seat: int) -> Card | None:
    if stack and stack[0].owner == seat and stack[0].card in HOUSES:
        return stack[0].card
    return None


def tally(state: State, continent: Continent, seat: int) -> Tally:
    houses = tuple(visible_house(stack, seat) for stack in stacks_around(state.board, continent))
    return Tally(
        seat=seat,
        houses=sum(house is not None for house in houses),
        stone=houses.count(Card.STONE),
        wood=houses.count(Card.WOOD),
        straw=houses.count(Card.STRAW),
    )


@rule(
    "defifoo.most-houses",
    PRINTED,
    "Most houses wins a continent",
    "At the end, each continent goes to the player with the most houses around it, whatever "
    "they are made of.",
)
def has_more_houses(mine: Tally, theirs: Tally) -> bool:
    return mine.houses > theirs.houses


@rule(
    "defifoo.stronger-houses",
    PRINTED,
    "A tie goes to stone, then wood, then straw",
    "Among players tied on houses, the continent goes to the one with more stone houses there; "
    "failing that more wood, and failing that more straw.",
)
def has_stronger_houses(mine: Tally, theirs: Tally) -> bool:
    return materials(mine) > materials(theirs)


def materials(houses: Tally) -> tuple[int, int, int]:
    return houses.stone, houses.wood, houses.straw


@rule(
    "defifoo.youngest-wins-tie",
    PRINTED,
    "A full tie goes to the youngest",
    "If the houses cannot separate the players, age does: the youngest takes the continent.",
)
@rule(
    "defifoo.youngest-of-the-tied",
    INFERRED,
    "The youngest of those still tied",
    "Age only decides between the players who are still tied, not among everyone at the table.",
)
def is_younger(state: State, seat: int, rival: int) -> bool:
    return state.youngest_first.index(seat) < state.youngest_first.index(rival)


def outranks(state: State, mine: Tally, theirs: Tally) -> bool:
    if mine.houses != theirs.houses:
        return has_more_houses(mine, theirs)
    if materials(mine) != materials(theirs):
        return has_stronger_houses(mine, theirs)
    return is_younger(state, mine.seat, theirs.seat)


@rule(
    "defifoo.empty-continent",
    RULED,
    "A continent with no house",
    "By default nobody wins a continent where no house is visible. Under empty-continent: "
    "youngest, everyone is tied there at zero and the youngest player takes it.",
    option="empty-continent",
)
def empty_continent_winner(state: State) -> int | None:
    if state.options.empty_continent == "youngest":
        return state.youngest_first[0]
    return None


def continent_winner(state: State, tallies: tuple[Tally, ...]) -> int | None:
    if all(mine.houses == 0 for mine in tallies):
        return empty_continent_winner(state)
    for mine in tallies:
        if all(outranks(state, mine, theirs) for theirs in tallies if theirs.seat != mine.seat):
            return mine.seat
    return None


def score_continent(state: State, continent: Continent) -> ContinentResult:
    tallies = tuple(tally(state, continent, seat) for seat in range(len(state.players)))
    return ContinentResult(continent, continent_winner(state, tallies), tallies)


@rule(
    "defifoo.game-tie",
    RULED,
    "A tie for the game",
    "By default, players tied for the most continents share the win, even when that is none at "
    "all. Under game-tie: youngest, the youngest of them wins alone.",
    option="game-tie",
)
def break_game_tie(state: State, tied: tuple[int, ...]) -> tuple[int, ...]:
    if state.options.game_tie == "shared":
        return tied
    return tuple(seat for seat in tied if not any(is_younger(state, rival, seat) for rival in tied))


@rule(
    "defifoo.most-continents",
    PRINTED,
    "Most continents wins the game",
    "Whoever has taken more continents than anyone else wins the game.",
)
def game_winners(state: State, scores: Scores) -> tuple[int, ...]:
    leaders = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
    if len(leaders) > 1:
        return break_game_tie(state, leaders)
    return leaders


def score_game(state: State) -> Outcome:
    results = tuple(score_continent(state, continent) for continent in state.continents)
    scores = tuple(
        sum(result.winner == seat for result in results) for seat in range(len(state.players))
    )
    return Outcome(game_winners(state, scores), scores, results)


def final_score(state: State) -> Outcome | None:
    return None if is_running(state) else score_game(state)
