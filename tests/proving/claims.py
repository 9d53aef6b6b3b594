"""Claims of every outcome, as a user might write them."""

from rulespec import defifoo
from rulespec.defifoo import Card, Move, Series, Space, State, Tally
from rulespec.verify import assume, invariant, question, theorem


@theorem("true")
def true(tally: Tally) -> bool:
    """A count is never negative."""
    return tally.stone + tally.wood >= 0


@theorem("false")
def false(tally: Tally) -> bool:
    """Nobody has <nine> & more houses."""
    return tally.houses < 9


@theorem("vacuous")
def vacuous(tally: Tally) -> bool:
    assume(tally.stone > 3 and tally.stone + tally.wood < 2)
    return False


@theorem("raises")
def raises(series: Series) -> bool:
    return series.winners[0] >= 0


@invariant("round-is-positive")
def round_is_positive(state: State) -> bool:
    return state.round >= 1


@invariant("nobody-forfeits-stone")
def nobody_forfeits_stone(before: State, move: Move, after: State) -> bool:
    return not (isinstance(move, defifoo.Forfeit) and move.card == Card.STONE)


@invariant("true-but-not-inductive")
def true_but_not_inductive(state: State) -> bool:
    return state.players[0].hand.count(Card.FIRE) <= 1


@question("three-cards-high")
def three_cards_high(state: State, space: Space) -> bool:
    return len(state.board[space]) == 3


@question("six-in-hand")
def six_in_hand(state: State) -> bool:
    return any(len(player.hand) > 5 for player in state.players)


@question("two-fires-in-hand")
def two_fires_in_hand(state: State) -> bool:
    return state.players[0].hand.count(Card.FIRE) == 2
