"""The rules of Kuhn poker."""

from kuhn.model import Action, Bet, Move, Setup, State, View
from rulespec.authoring import PRINTED, RULED, Objections, Outcome, evolve, need, rule


@rule(
    "kuhn.deck",
    PRINTED,
    "The deck",
    "The deck is one jack, one queen and one king.",
    refusal="the players cannot hold the same card",
)
def are_from_one_deck(setup: Setup) -> bool:
    return setup.cards[0] != setup.cards[1]


def against_setup(setup: Setup) -> Objections:
    return need(are_from_one_deck, setup)


@rule(
    "kuhn.deal",
    PRINTED,
    "The deal",
    "Each player puts one chip in the pot and is dealt one card. The third card stays face down.",
)
def deal(setup: Setup) -> State:
    return State(cards=setup.cards, actions=())


@rule(
    "kuhn.betting-ends",
    PRINTED,
    "The end of the betting",
    "The betting ends when a bet has been answered, or when both players have passed.",
)
def is_over(state: State) -> bool:
    return Action.BET in state.actions[:-1] or state.actions == (Action.PASS, Action.PASS)


def to_move(state: State) -> tuple[int, ...]:
    return () if is_over(state) else (len(state.actions) % 2,)


@rule(
    "kuhn.turns",
    PRINTED,
    "Taking turns",
    "P1 acts first, and the players take turns until the betting ends.",
    refusal="it is not that player's turn",
)
def is_their_turn(state: State, move: Move) -> bool:
    return move.seat in to_move(state)


def objections(state: State, move: Move) -> Objections:
    return need(is_their_turn, state, move)


@rule(
    "kuhn.pass-or-bet",
    PRINTED,
    "Passing and betting",
    "On their turn a player passes, or bets by putting one more chip in the pot.",
)
def resolve(state: State, move: Move) -> State:
    action = Action.BET if isinstance(move, Bet) else Action.PASS
    return evolve(state, actions=state.actions + (action,))


@rule(
    "kuhn.fold",
    PRINTED,
    "Folding",
    "A player who passes after a bet has folded, and loses the pot whatever the cards are.",
)
def has_folded(state: State) -> bool:
    return state.actions[-2:] == (Action.BET, Action.PASS)


@rule(
    "kuhn.showdown",
    PRINTED,
    "The showdown",
    "If nobody folds, the higher card takes the pot. The king is highest, and the jack lowest.",
)
def higher_card(state: State) -> int:
    return 0 if state.cards[0] > state.cards[1] else 1


@rule(
    "kuhn.score",
    PRINTED,
    "The score",
    "The winner gains what the loser put in: two chips if a bet was called, and otherwise one.",
)
def outcome(state: State) -> Outcome | None:
    if not is_over(state):
        return None
    winner = len(state.actions) % 2 if has_folded(state) else higher_card(state)
    chips = 2 if state.actions.count(Action.BET) == 2 else 1
    return Outcome(winners=(winner,), scores=(chips, -chips) if winner == 0 else (-chips, chips))


@rule(
    "kuhn.secrets",
    RULED,
    "What a player sees",
    "A player sees their own card and all the betting. The cards are shown at a showdown, "
    "and never after a fold.",
)
def seen_by(state: State, seat: int) -> View:
    is_shown = is_over(state) and not has_folded(state)
    rivals_card = state.cards[1 - seat] if is_shown else None
    return View(seat, state.cards[seat], rivals_card, state.actions)


def is_possible(state: State) -> bool:
    """The two cards differ, and only a pass and then a bet lead to a third action."""
    is_reopened = state.actions[:2] == (Action.PASS, Action.BET)
    return state.cards[0] != state.cards[1] and (len(state.actions) < 3 or is_reopened)
