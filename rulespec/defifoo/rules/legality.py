"""Whether a move is legal. `objections` is the one definition."""

from rulespec.core.rules import INFERRED, PRINTED, RULED, Objections, need, rule
from rulespec.defifoo.model import (
    CARDS,
    SPACES,
    Card,
    Options,
    Player,
    Space,
    State,
    continent_of,
    top_card,
)
from rulespec.defifoo.moves import Forfeit, Move, Place
from rulespec.defifoo.rules.placement import against_card_on


@rule(
    "defifoo.end",
    PRINTED,
    "The end of the game",
    "The game is over once the players' last cards have been played and turned up.",
    refusal="the game is over",
)
def is_running(state: State) -> bool:
    for player in state.players:
        if player.hand or player.face_down is not None:
            return True
    return False


@rule(
    "defifoo.seats",
    INFERRED,
    "Only the players play",
    "Only a player who was dealt in may act. Seats are named P1, P2 and so on, clockwise.",
    refusal="there is no such player in this game",
)
def is_seated(state: State, seat: int) -> bool:
    return 0 <= seat < len(state.players)


@rule(
    "defifoo.one-card-a-round",
    PRINTED,
    "One card a round",
    "In each round every player plays exactly one card, face down, all at the same time.",
    refusal="this player has already played a card this round",
)
@rule(
    "defifoo.placed-card-stays",
    RULED,
    "A placed card stays",
    "Once your card is down you cannot move it or take it back, even if time remains.",
)
def has_yet_to_act(player: Player) -> bool:
    return player.face_down is None


@rule(
    "defifoo.card-from-hand",
    INFERRED,
    "Play from your hand",
    "The card you place or forfeit must be one that you hold.",
    refusal="that card is not in the player's hand",
)
def holds(player: Player, card: Card) -> bool:
    return card in player.hand


@rule(
    "defifoo.continent-on-table",
    INFERRED,
    "Only continents on the table",
    "A continent that was left out of this game has no spaces to play on.",
    refusal="that continent is not on the table",
)
def is_on_table(state: State, space: Space) -> bool:
    return continent_of(space) in state.continents


@rule(
    "defifoo.first-come",
    PRINTED,
    "The first card keeps the space",
    "A space takes one face-down card in a round. Whoever gets there first keeps it.",
    refusal="that space already has a face-down card",
)
@rule(
    "defifoo.try-another-space",
    INFERRED,
    "Beaten to a space",
    "If somebody reaches a space before you, you lose nothing: keep your card and try elsewhere.",
)
def is_unclaimed(state: State, space: Space) -> bool:
    for player in state.players:
        if player.face_down is not None and player.face_down.space == space:
            return False
    return True


@rule(
    "defifoo.misplaced-card",
    RULED,
    "A card where it may not go",
    "By default, putting a card on one that it may not cover is refused, as on a screen. Under "
    "misplaced-card: wasted it is allowed, as at a real table, and the card is lost at the reveal.",
    option="misplaced-card",
)
def against_covering(options: Options, card: Card, top: Card | None) -> Objections:
    if options.misplaced_card == "wasted":
        return ()
    return against_card_on(card, top)


def against_space(state: State, space: Space) -> Objections:
    return need(is_on_table, state, space) + need(is_unclaimed, state, space)


def against_placing(state: State, card: Card, space: Space) -> Objections:
    top = top_card(state.board[space])
    return against_space(state, space) + against_covering(state.options, card, top)


def can_place(state: State, player: Player) -> bool:
    cards = tuple(card for card in CARDS if holds(player, card))
    return any(not against_placing(state, card, space) for card in cards for space in SPACES)


@rule(
    "defifoo.when-to-forfeit",
    RULED,
    "When you may forfeit",
    "By default you may always forfeit, since anyone can let the sand run out. Under "
    "forfeit: only-when-stuck there is no clock, and you may forfeit only when no card of yours "
    "can be placed at that moment.",
    refusal="a player who can place a card may not forfeit",
    option="forfeit",
)
def may_forfeit(state: State, player: Player) -> bool:
    return state.options.forfeit == "any-time" or not can_place(state, player)


def objections(state: State, move: Move) -> Objections:
    """Every check that the move fails. It is legal when there is none."""
    out_of_play = need(is_running, state) + need(is_seated, state, move.seat)
    if out_of_play:
        return out_of_play
    player = state.players[move.seat]
    against_player = need(has_yet_to_act, player) + need(holds, player, move.card)
    match move:
        case Place():
            return against_player + against_placing(state, move.card, move.space)
        case Forfeit():
            return against_player + need(may_forfeit, state, player)


@rule(
    "defifoo.order-of-arrival",
    INFERRED,
    "There are no turns",
    "Everyone plays at once and a space goes to whoever is first, so anyone who has not yet "
    "played this round may play next. Moves count in the order in which they reach the table; the "
    "clock itself is no part of the model.",
)
def yet_to_act(state: State) -> tuple[int, ...]:
    if not is_running(state):
        return ()
    return tuple([seat for seat, player in enumerate(state.players) if has_yet_to_act(player)])


@rule(
    "defifoo.round-ends",
    RULED,
    "The round ends with the last card",
    "The rulebook waits for the timer, and does not mention a round that is done early. We count "
    "time as up the moment the last player has placed or forfeited. Nothing is turned up before "
    "then.",
)
def everyone_has_acted(state: State) -> bool:
    for player in state.players:
        if has_yet_to_act(player):
            return False
    return True
