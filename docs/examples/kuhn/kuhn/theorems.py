"""What is true of every game of Kuhn poker."""

from kuhn import GAME
from kuhn.model import Action, Card, Move, Seat, State
from rulespec.authoring import evolve, replaced
from rulespec.verify import assume, refuted, theorem

SHOWDOWNS = (
    (Action.PASS, Action.PASS),
    (Action.BET, Action.BET),
    (Action.PASS, Action.BET, Action.BET),
)


@theorem("secrecy", headline=True)
def secrecy(state: State, move: Move, other: Card) -> bool:
    """Short of a showdown, give the rival any other card: a player has the same view, the same
    turn and the same legal moves.
    """
    assume(state.actions not in SHOWDOWNS)
    twin = evolve(state, cards=replaced(state.cards, 1 - move.seat, other))
    return (
        GAME.view(state, move.seat) == GAME.view(twin, move.seat)
        and GAME.to_move(state) == GAME.to_move(twin)
        and GAME.is_legal(state, move) == GAME.is_legal(twin, move)
    )


@theorem("zero-sum")
def zero_sum(state: State) -> bool:
    """What one player gains the other loses, and that is one chip or two."""
    result = GAME.outcome(state)
    return result is None or (sum(result.scores) == 0 and 1 <= max(result.scores) <= 2)


@theorem("the-king-wins-a-showdown")
def the_king_wins_a_showdown(state: State, seat: Seat) -> bool:
    """Whoever holds the king at a showdown gains chips."""
    assume(state.actions in SHOWDOWNS and state.cards[seat] == Card.KING)
    result = GAME.outcome(state)
    return result is not None and result.scores[seat] > 0


@refuted("the-jack-never-wins")
def the_jack_never_wins(state: State) -> bool:
    """Whoever holds the jack loses."""
    result = GAME.outcome(state)
    return result is None or state.cards[result.winners[0]] != Card.JACK
