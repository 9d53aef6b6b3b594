"""The steps of a round: place, reveal, draw."""

from rulespec.core.frozen import evolve
from rulespec.core.rules import INFERRED, PRINTED, RULED, rule
from rulespec.core.tuples import replaced, without
from rulespec.defifoo.model import Card, FaceDown, Player, State, top_card
from rulespec.defifoo.moves import Forfeit, Move, Place
from rulespec.defifoo.rules.cards import play_card, set_aside
from rulespec.defifoo.rules.legality import everyone_has_acted
from rulespec.defifoo.rules.placement import against_card_on


def put_down(state: State, seat: int, face_down: FaceDown) -> State:
    player = state.players[seat]
    player = evolve(player, hand=without(player.hand, face_down.card), face_down=face_down)
    return evolve(state, players=replaced(state.players, seat, player))


@rule(
    "defifoo.place",
    PRINTED,
    "Placing a card",
    "Put a card from your hand face down on a space. It does nothing until it is turned up.",
)
def place(state: State, move: Place) -> State:
    return put_down(state, move.seat, FaceDown(move.card, move.space))


@rule(
    "defifoo.forfeit",
    RULED,
    "Forfeiting a card",
    "If you run out of time, cannot place a card or do not want to, you give up one card of your "
    "choice instead. It stays secret until the reveal and is then set aside, so every game lasts "
    "17 rounds.",
)
def forfeit(state: State, move: Forfeit) -> State:
    return put_down(state, move.seat, FaceDown(move.card, None))


def act(state: State, move: Move) -> State:
    match move:
        case Place():
            return place(state, move)
        case Forfeit():
            return forfeit(state, move)


@rule(
    "defifoo.wasted-card",
    RULED,
    "A misplaced card is wasted",
    "Under misplaced-card: wasted, a card that is turned up where it may not go is set aside, "
    "and the space stays as it was.",
    option="misplaced-card",
)
def waste(state: State, seat: int, card: Card) -> State:
    return set_aside(state, seat, card)


@rule(
    "defifoo.reveal",
    PRINTED,
    "The reveal",
    "When the round's time is up, every face-down card is turned up and takes effect.",
)
def reveal(state: State, seat: int) -> State:
    played = state.players[seat].face_down
    return state if played is None else turn_up(state, seat, played)


def turn_up(state: State, seat: int, played: FaceDown) -> State:
    player = state.players[seat]
    state = evolve(state, players=replaced(state.players, seat, evolve(player, face_down=None)))
    if played.space is None:
        return set_aside(state, seat, played.card)
    if against_card_on(played.card, top_card(state.board[played.space])):
        return waste(state, seat, played.card)
    return play_card(state, seat, played.card, played.space)


@rule(
    "defifoo.empty-pile",
    INFERRED,
    "No draw from an empty pile",
    "Once your pile is empty you stop drawing and play out your hand, which shrinks from "
    "round 14 on. Cards that were set aside never come back.",
)
def can_draw(player: Player) -> bool:
    return len(player.pile) > 0


@rule(
    "defifoo.draw",
    PRINTED,
    "Draw after the reveal",
    "After the reveal each player adds the top card of their pile to their hand.",
)
def draw(player: Player) -> Player:
    if not can_draw(player):
        return player
    return evolve(player, hand=tuple(sorted(player.hand + player.pile[:1])), pile=player.pile[1:])


def end_round(state: State) -> State:
    for seat in range(len(state.players)):
        state = reveal(state, seat)
    players = tuple(draw(player) for player in state.players)
    return evolve(state, players=players, round=state.round + 1)


def resolve(state: State, move: Move) -> State:
    """A legal move, and all that follows it without a choice."""
    state = act(state, move)
    if everyone_has_acted(state):
        return end_round(state)
    return state
