"""The game never sticks, and it ends."""

from attrs import frozen

from rulespec.forfort import (
    ARMY,
    Camp,
    Card,
    Discard,
    Drawbridge,
    Kind,
    Location,
    Mason,
    Move,
    Phase,
    Power,
    Ram,
    Siege,
    State,
    TrebuchetPower,
    is_legal,
    outcome,
    to_move,
    view,
)
from rulespec.forfort.cards import KINDS
from rulespec.forfort.geometry import LOCATIONS
from rulespec.forfort.invariant import hands_are_full, waiting_powers_have_a_use, well_formed
from rulespec.forfort.model import MOST_PLAYERS, Discards, Seat, active
from rulespec.forfort.moves import Action, PowerAim
from rulespec.forfort.rules.powers import can_play_a_power
from rulespec.verify import Ghost, assume, invariant, theorem

from .powers import has_a_use
from .steps import looking_for_a_power, what_follows
from .vocabulary import EFFECTS


def an_action_is_chosen_from_three(state: State) -> bool:
    """So whenever the game goes on and no power waits, every hand has 3 cards."""
    assume(state.phase != Phase.OVER and not any(state.waiting))
    return all(len(player.hand) == 3 for player in state.players)


@invariant("forfort.a-turn-starts-with-three-cards", also=(an_action_is_chosen_from_three,))
def a_turn_starts_with_three_cards(state: State) -> bool:
    """Everyone holds 3 cards, except for the one played in a turn that has not reached its draw."""
    return hands_are_full(state)


def first_of_kind(discards: Discards, kind: Kind) -> Card:
    for card in discards:
        if card.kind == kind:
            return card
    return ARMY


def has_a_legal_power(state: State) -> bool:
    """It is enough to try a mason on one card of each kind."""
    cards = tuple(first_of_kind(active(state).discards, kind) for kind in KINDS)
    aims: tuple[PowerAim, ...] = (
        *tuple(Mason(card, at) for card in cards for at in LOCATIONS),
        *tuple(Drawbridge(at) for at in LOCATIONS),
        *tuple(Siege(enemy) for enemy in range(MOST_PLAYERS)),
        *tuple(Ram(enemy, at) for enemy in range(MOST_PLAYERS) for at in LOCATIONS),
        *tuple(TrebuchetPower(enemy, at) for enemy in range(MOST_PLAYERS) for at in LOCATIONS),
    )
    return any(is_legal(state, Power(state.turn, aim)) for aim in aims)


def a_waiting_power_can_be_played(state: State) -> bool:
    """That is, the table holds something at which our stand-in rules let one of them be aimed."""
    assume(any(state.waiting))
    return any(has_a_use(state, effect) for effect in EFFECTS if state.waiting[effect])


@invariant(
    "forfort.waiting-powers-have-a-use",
    also=(a_waiting_power_can_be_played,),
    using=(looking_for_a_power,),
)
def a_waiting_power_has_a_use(state: State) -> bool:
    """The game waits for a power only when one of those waiting has a valid use."""
    assume(well_formed(state))
    return waiting_powers_have_a_use(state)


def powers_lapse_only_without_a_use(state: State, move: Move) -> bool:
    """Whenever a power can be played, the rules see that it can, so none lapses early."""
    assume(isinstance(move, Power) and is_legal(state, move))
    return can_play_a_power(state)


def no_move_once_over(state: State, move: Move) -> bool:
    """A finished game has no legal move, and nobody to move."""
    assume(outcome(state) is not None)
    return not is_legal(state, move) and not to_move(state)


@theorem(
    "forfort.never-stuck",
    also=(powers_lapse_only_without_a_use, no_move_once_over),
    given=(a_turn_starts_with_three_cards, a_waiting_power_has_a_use),
    split=("state.turn",),
)
def never_stuck(state: State) -> bool:
    """In an unfinished game the player to move has a legal move."""
    assume(outcome(state) is None)
    (seat,) = to_move(state)
    return (
        is_legal(state, Camp(seat, Location.N))
        or any(is_legal(state, Discard(seat, card)) for card in state.players[seat].hand)
        or has_a_legal_power(state)
    )


def any_move_can_be_judged(state: State, move: Move) -> bool:
    """Judging a move, legal or not, raises no error either."""
    return isinstance(is_legal(state, move), bool)


def any_position_can_be_seen(state: State, seat: Seat) -> bool:
    """Nor does taking a seat's view."""
    assume(seat < len(state.players))
    return view(state, seat).seat == seat


@theorem(
    "forfort.legal-moves-never-raise",
    also=(any_move_can_be_judged, any_position_can_be_seen),
    using=(what_follows,),
    rechecks=True,
    split=("move", "move.aim"),
)
def legal_moves_never_raise(before: State, move: Move, after: State) -> bool:
    """Applying a legal move gives a position, and never raises an error."""
    return isinstance(after, State)


def chain_left(state: State) -> int:
    # A mason's wall costs a discard and triggers at most two powers, three times each.
    return 6 * len(active(state).discards) + sum(state.waiting)


@theorem("forfort.chains-of-powers-end", split=("move", "move.aim"))
def chains_of_powers_end(before: State, move: Move, after: State) -> bool:
    """While powers go on waiting, each one played lowers six times the player's discards plus the
    powers waiting, so every chain ends.
    """
    assume(isinstance(move, Power) and any(after.waiting))
    return after.turn == before.turn and 0 <= chain_left(after) < chain_left(before)


def play_left(state: State) -> tuple[int, ...]:
    camps = len(state.players) - state.turn if state.phase == Phase.CAMPS else 0
    dungeons = sum(len(player.dungeon) for player in state.players)
    return state.phase != Phase.OVER, camps, dungeons, not any(state.waiting), chain_left(state)


@theorem("forfort.game-ends", split=("move", "move.aim"))
def game_ends(before: State, move: Move, after: State) -> bool:
    """Every move lowers a measure, so every game ends. In order of weight it counts: the game
    itself, camps to place, cards in dungeons, an action still to take, and the chain of powers.
    """
    return play_left(after) < play_left(before) and min(play_left(after)) >= 0


@frozen
class Turns:
    taken: int
    dungeon_at_the_deal: int


def no_turns(state: State, seat: Seat) -> Turns:
    return Turns(0, len(state.players[seat].dungeon) if seat < len(state.players) else 0)


def count_turn(turns: Turns, before: State, move: Move, after: State, seat: Seat) -> Turns:
    begins_a_turn = move.seat == seat and isinstance(move, Action)
    return Turns(turns.taken + begins_a_turn, turns.dungeon_at_the_deal)


@invariant(
    "forfort.no-more-turns-than-cards",
    ghost=Ghost(no_turns, count_turn),
)
def no_more_turns_than_cards(state: State, turns: Turns, seat: Seat) -> bool:
    """A player takes no more turns than their dungeon had cards after the deal."""
    assume(seat < len(state.players))
    has_not_drawn = seat == state.turn and (any(state.waiting) or state.phase == Phase.OVER)
    cards_for_later_turns = max(len(state.players[seat].dungeon) - has_not_drawn, 0)
    return turns.taken + cards_for_later_turns <= turns.dungeon_at_the_deal
