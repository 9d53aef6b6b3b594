"""The steps of a turn: march, act, powers, draw; and who plays next."""

from rulespec.core.frozen import evolve
from rulespec.core.rules import INFERRED, PRINTED, RULED, rule
from rulespec.forfort.cards import in_order
from rulespec.forfort.model import NO_POWERS, Phase, Player, State, active, with_player
from rulespec.forfort.moves import Action, Build, Camp, Discard, Invade, Move, Power, Repel, Use
from rulespec.forfort.rules.armies import invade, march, repel
from rulespec.forfort.rules.building import build
from rulespec.forfort.rules.legality import no_power_waits
from rulespec.forfort.rules.powers import can_play_a_power, lapse, play_power
from rulespec.forfort.rules.scoring import is_complete, is_out
from rulespec.forfort.rules.setup import next_camp, place_builder_camp
from rulespec.forfort.rules.symbols import discard, use


@rule(
    "forfort.turn",
    PRINTED,
    "A turn",
    "On your turn your Armies march, then you take exactly one action, then you draw. The "
    "rulebook names four actions: to build, invade, use a symbol or discard.",
)
def take_action(state: State, action: Action) -> State:
    match action:
        case Build():
            return build(state, action)
        case Invade():
            return invade(state, action)
        case Repel():
            return repel(state, action)
        case Use():
            return use(state, action)
        case Discard():
            return discard(state, action)


def act(state: State, move: Move) -> State:
    """What the player chose to do, and nothing that follows from it."""
    match move:
        case Camp():
            return place_builder_camp(state, move)
        case Power():
            return play_power(state, move)
        case _:
            return take_action(state, move)


@rule(
    "forfort.win-at-once",
    INFERRED,
    "A complete fort ends everything",
    "The eighth fortification wins before any power is played or card drawn, whatever the "
    "points would be, and in the last turn too.",
)
def win_at_once(state: State) -> State:
    return evolve(state, phase=Phase.OVER, waiting=NO_POWERS)


@rule(
    "forfort.draw",
    PRINTED,
    "Draw to end your turn",
    "After your action and any powers, add the top card of your dungeon to your hand.",
)
def draw(player: Player) -> Player:
    hand = in_order(player.hand + (player.dungeon[0].card,))
    return evolve(player, hand=hand, dungeon=player.dungeon[1:])


@rule(
    "forfort.last-turn-draw",
    RULED,
    "The draw of the last turn",
    "By default the last turn ends with a draw like any other, which can empty the dungeon and "
    "cost its 2 points. Under last-turn-draw: skipped there is no draw.",
    option="last-turn-draw",
)
def skips_draw(state: State) -> bool:
    return state.last_turn and state.options.last_turn_draw == "skipped"


def draw_step(state: State) -> State:
    if skips_draw(state):
        return state
    return with_player(state, state.turn, draw(active(state)))


@rule(
    "forfort.turn-order",
    PRINTED,
    "Play goes clockwise",
    "The turn passes to the next player clockwise who is not out.",
)
@rule(
    "forfort.out-takes-no-turn",
    RULED,
    "The Armies of a player who is out",
    "A player who is out takes no more turns, even with cards in hand, and the rulebook does not "
    "say what their Armies do. They no longer march, but stay where they are: they still block, "
    "score and can be repelled.",
)
def next_seat(state: State) -> int | None:
    for seat, player in enumerate(state.players):
        if seat > state.turn and not is_out(player):
            return seat
    for seat, player in enumerate(state.players):
        if not is_out(player):
            return seat
    return None


@rule(
    "forfort.last-turn",
    PRINTED,
    "One last turn",
    "When just one player still has cards in their dungeon, that player takes one last turn, "
    "march included, and then the points are counted.",
)
def one_dungeon_is_left(state: State) -> bool:
    return sum([not is_out(player) for player in state.players]) == 1


@rule(
    "forfort.last-turn-timing",
    RULED,
    "When the last turn comes",
    "Dungeons are counted after each draw. So if you empty the last rival dungeon you finish "
    "your turn and then take the last one; and if no dungeon is left, the game ends there.",
)
def pass_turn(state: State) -> State:
    seat = next_seat(state)
    if state.last_turn or seat is None:
        return evolve(state, phase=Phase.OVER)
    return evolve(state, turn=seat, last_turn=one_dungeon_is_left(state))


def end_turn(state: State) -> State:
    if not no_power_waits(state):
        state = lapse(state)
    state = pass_turn(draw_step(state))
    return state if state.phase == Phase.OVER else march(state)


def follow_up(state: State) -> State:
    """All that follows an action or a power without a choice, up to the next player's march."""
    if state.phase == Phase.CAMPS:
        return next_camp(state)
    if is_complete(active(state).fort):
        return win_at_once(state)
    if can_play_a_power(state):
        return state
    return end_turn(state)


def resolve(state: State, move: Move) -> State:
    """A legal move, and all that follows it without a choice."""
    return follow_up(act(state, move))
